"""Finding packages, and setting what they declare beside what their files hold."""

import os
from pathlib import Path

import pytest

from licet.indexer import LicetError
from licet.indexer.matching import read_known
from licet.retrieval import scan
from tests.scanning.trees import APACHE, GPL, HOLDER, MIT, RIDER, npm, pom, write, zipped


@pytest.fixture
def scanned(tmp_path):
    return lambda files, **options: scan(write(tmp_path, files), **options)


def rows(entries):
    return [(it.purl, it.declared, it.found) for it in entries]


def texts(entry):
    return [it.text for it in entry.leftover]


def test_an_entry_has_its_matches_and_holders(scanned, tmp_path):
    [entry] = scanned(npm("tiny"))
    folder = tmp_path / "node_modules/tiny"
    assert (entry.name, entry.version, entry.path) == ("tiny", "1.2.3", str(folder))
    assert (entry.manifest, entry.holders) == (str(folder / "package.json"), (HOLDER,))
    assert (entry.leftover, entry.unread, entry.disagrees) == ((), (), False)
    [file] = entry.files
    assert file.path == str(folder / "LICENSE")
    lines = [(it.license, it.start_line, it.end_line, it.similarity) for it in file.matches]
    assert lines == [("MIT", 1, 1, 1), ("MIT", 5, MIT.count("\n"), 1)]


def test_nested_and_scoped_packages_are_each_listed(scanned):
    files = npm("outer") | npm("@acme/kit", "ISC", {})
    files |= npm("inner", "GPL-2.0", {"COPYING": GPL}, under="node_modules/outer/node_modules")
    files |= {
        "node_modules/outer/esm/package.json": {"type": "module"},
        "node_modules/outer/hooks/package.json": {"name": "hooks", "license": "MIT"},
        "node_modules/outer/test/case/node_modules/fake/index.js": "",
        "node_modules/bare/index.js": "",
        "node_modules/.bin/tool": "",
    }
    assert rows(scanned(files)) == [
        ("pkg:npm/%40acme/kit@1.2.3", "ISC", None),
        ("pkg:npm/bare", None, None),
        ("pkg:npm/outer@1.2.3", "MIT", "MIT"),
        ("pkg:npm/inner@1.2.3", "GPL-2.0-only", "GPL-2.0-only"),
    ]


def test_pnpm_links_lead_to_each_package_once(tmp_path):
    store = "node_modules/.pnpm"
    write(tmp_path, npm("a", under=f"{store}/a@1/node_modules"))
    write(tmp_path, npm("b", under=f"{store}/b@1/node_modules"))
    (tmp_path / store / "a@1/node_modules/b").symlink_to("../../b@1/node_modules/b")
    (tmp_path / "node_modules/a").symlink_to(".pnpm/a@1/node_modules/a")
    (tmp_path / "node_modules/loop").symlink_to("..")
    (tmp_path / "app/node_modules").mkdir(parents=True)
    (tmp_path / "app/node_modules/a").symlink_to(f"../../{store}/a@1/node_modules/a")
    for root in (tmp_path, tmp_path / "app"):
        assert [it.name for it in scan(root)] == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("NOTICE", RIDER),
        ("PATENTS", RIDER),
        ("ThirdPartyNotices.txt", RIDER),
        ("RESTRICTIONS.md", RIDER),
        ("Acme_EULA.html", f"<p>{RIDER}</p>"),
        ("fonts/OFL.txt", RIDER),
        ("docs/licenses/icons.txt", RIDER),
        ("LICENSE.extra.md", f"{HOLDER}\n\n<!-- {RIDER} -->"),
        ("README.md", f"# Tiny\n\nIt pads.\n\n## Licence\n\n{RIDER}\n\n## Usage\n\nCall it."),
        ("README.rst", f"Tiny\n====\n\nIt pads.\n\nLicense\n-------\n\n{RIDER}"),
        ("USING.md", f"Hello.\n\n### Commercial use\n\n{RIDER}"),
    ],
)
def test_terms_are_read_wherever_a_package_keeps_them(scanned, name, text):
    [entry] = scanned(npm("tiny", files={"LICENSE": MIT, name: text}))
    [rider] = [it for it in entry.leftover if it.text != "Commercial use"]
    assert (rider.text, Path(rider.document)) == (RIDER, Path(entry.path, name))
    assert RIDER in text.split("\n")[rider.line - 1]
    assert "must-not" in [claim.stance for claim in rider.claims]
    assert not rider.harmless


def test_code_and_manuals_are_not_terms(scanned):
    others = dict.fromkeys(
        ["license.js", "licenses.json", "docs/conditions.md", "CHANGELOG.md"], RIDER
    )
    readme = f"```\n# License\n{RIDER}\n```\n\n### The `license` option\n\n{RIDER}"
    [entry] = scanned(npm("tiny", files={"LICENSE": MIT, "README.md": readme, **others}))
    assert [Path(file.path).name for file in entry.files] == ["LICENSE"]


def test_the_file_that_a_manifest_points_to_is_read(scanned):
    files = npm("a", "SEE LICENSE IN docs/deal.txt", {"docs/deal.txt": RIDER})
    files |= npm("b", "SEE LICENSE IN gone.txt", {}) | npm("c", "SEE LICENSE IN ../a/x", {})
    a, b, c = scanned(files)
    assert (a.declared, texts(a), a.unread) == ("SEE LICENSE IN docs/deal.txt", [RIDER], ())
    assert "does not exist" in b.unread[0].problem
    assert "outside the package" in c.unread[0].problem


PUBLIC_DOMAIN = "LicenseRef-scancode-public-domain"


@pytest.mark.parametrize(
    ("stated", "files", "expected"),
    [
        ("AGPL-3.0-only", [MIT], ("AGPL-3.0-only", "MIT", True)),
        ("UNLICENSED", [MIT], ("UNLICENSED", "MIT", True)),
        ("Apache 2.0", [APACHE], ("Apache-2.0", "Apache-2.0", False)),
        ({"type": "MIT"}, [MIT, GPL], ("MIT", "MIT AND GPL-2.0-only", False)),
        ("GPL-2.0+", [GPL], ("GPL-2.0-or-later", "GPL-2.0-or-later", False)),
        ("(MIT OR Apache-2.0)", [MIT, APACHE], ("MIT OR Apache-2.0", "MIT OR Apache-2.0", False)),
        ("(MIT OR GPL-2.0)", [GPL], ("MIT OR GPL-2.0-only", "GPL-2.0-only", False)),
        ("BSD", [read_known("bsd-simplified.LICENSE")], ("BSD-2-Clause", "BSD-2-Clause", False)),
        ("GPLv2", [GPL], ("GPL-2.0-only", "GPL-2.0-only", False)),
        ("Public Domain", [read_known("unlicense.LICENSE")], (PUBLIC_DOMAIN, "Unlicense", False)),
    ],
)
def test_declared_and_found_are_set_side_by_side(scanned, stated, files, expected):
    [entry] = scanned(npm("a", stated, {f"LICENSE-{at}": text for at, text in enumerate(files)}))
    assert (entry.declared, entry.found, entry.disagrees) == expected


def test_a_loose_declaration_means_the_packages_own_license_before_a_bundled_one(scanned):
    own, bundled = read_known("bsd-simplified.LICENSE"), read_known("bsd-new.LICENSE")
    [entry] = scanned(npm("a", "BSD", {"LICENSE": own, "vendor/z/LICENSE": bundled}))
    assert (entry.declared, entry.disagrees) == ("BSD-2-Clause", False)


def test_a_declaration_in_words_is_left_over(scanned):
    [entry] = scanned(npm("a", "MIT, but not for banks", {}))
    assert (entry.declared, entry.declared_licenses) == ("MIT, but not for banks", None)
    assert [(it.document, it.text) for it in entry.leftover] == [(entry.manifest, entry.declared)]


def test_an_authors_name_is_no_leftover(scanned):
    files = {"LICENSE": MIT.replace("Tamsin Okonkwo", "Grant Price")}
    known, unknown = scanned(npm("a", files=files, author="Grant Price") | npm("b", files=files))
    assert (texts(known), texts(unknown)) == ([], ["Copyright (c) 2022 Grant Price"])


METADATA = "Metadata-Version: 2.4\nName: Sea_Weed\nVersion: 2.0\n{}\n\n# Sea weed\n\nIt floats.\n"


@pytest.mark.parametrize(
    "field",
    [
        "License-Expression: MIT",
        "License: MIT License",
        "License: UNKNOWN\nClassifier: License :: OSI Approved :: MIT License",
    ],
)
def test_a_python_package_is_read_installed_and_as_a_wheel(scanned, field):
    files = {
        "sea_weed-2.0.dist-info/METADATA": METADATA.format(field),
        "sea_weed-2.0.dist-info/licenses/LICENSE": MIT,
        "sea_weed-2.0.dist-info/RECORD": "sea_weed/_vendor/COPYING,,\n",
        "sea_weed/_vendor/COPYING": GPL,
    }
    entries = scanned(files | {"sea_weed-2.0-py3-none-any.whl": zipped(files)})
    assert [(it.purl, it.declared) for it in entries] == [("pkg:pypi/sea-weed@2.0", "MIT")] * 2
    assert [set(it.found_licenses.keys) for it in entries] == [{"mit", "gpl-2.0"}] * 2


@pytest.mark.parametrize(
    ("field", "declared"),
    [
        ("License: LICENSE.txt", None),
        (
            "Classifier: License :: GNU Lesser General Public License v3 or later (LGPLv3+)",
            "LGPL-3.0-or-later",
        ),
    ],
)
def test_metadata_may_name_a_file_or_a_short_form(scanned, field, declared):
    [entry] = scanned({"sea_weed-2.0.dist-info/METADATA": METADATA.format(field)})
    assert (entry.declared, entry.leftover) == (declared, ())


def test_a_license_pasted_into_metadata_is_matched(scanned):
    field = "License: " + f"{MIT}\n{RIDER}".replace("\n", "\n        ")
    [entry] = scanned({"sea_weed.egg-info": METADATA.format(field)})
    assert (entry.found, texts(entry)) == ("MIT", [RIDER])


def test_vendored_crates_and_go_modules(scanned):
    crate = '[package]\nname = "ferrous"\nversion = "0.3.1"\nlicense = "MIT/Apache-2.0"\n'
    files = {
        "go/pkg/mod/example.org/!old@v1.0.0/LICENSE": MIT,
        "go/vendor/modules.txt": "# example.org/a v1.4.0\n## explicit\n# example.org/b v0.2.0\n",
        "go/vendor/example.org/a/LICENSE": APACHE,
        "go/vendor/example.org/b/b.go": "package b",
        "rust/vendor/ferrous/Cargo.toml": crate,
        "rust/vendor/ferrous/LICENSE-APACHE": APACHE,
        "rust/vendor/ferrous/LICENSE-MIT": MIT,
    }
    assert rows(scanned(files)) == [
        ("pkg:golang/example.org/Old@v1.0.0", None, "MIT"),
        ("pkg:golang/example.org/a@v1.4.0", None, "Apache-2.0"),
        ("pkg:golang/example.org/b@v0.2.0", None, None),
        ("pkg:cargo/ferrous@0.3.1", "MIT OR Apache-2.0", "MIT OR Apache-2.0"),
    ]


def test_a_jar_lists_what_is_shaded_and_nested_in_it(scanned):
    apache = "The Apache Software License, Version 2.0"
    inner = {"META-INF/MANIFEST.MF": "Bundle-License: https://opensource.org/licen\r\n ses/MIT\r\n"}
    jar = {
        "META-INF/maven/org.example/app/pom.xml": pom("app", apache),
        "META-INF/maven/org.example/shaded/pom.xml": pom("shaded", "GPL-2.0", "EPL-2.0"),
        "META-INF/LICENSE.txt": APACHE,
        "BOOT-INF/lib/inner-0.9.jar": zipped(inner),
    }
    entries = scanned({"app-4.1.jar": zipped(jar)})
    assert rows(entries) == [
        ("pkg:maven/org.example/app@4.1", "Apache-2.0", "Apache-2.0"),
        ("pkg:maven/org.example/shaded@4.1", "GPL-2.0-only OR EPL-2.0", None),
        ("pkg:generic/inner@0.9", "MIT", None),
    ]
    assert entries[0].files[0].path.endswith("app-4.1.jar!/META-INF/LICENSE.txt")


def test_debian_copyright_files(scanned):
    body = "".join(f" {line or '.'}\n" for line in read_known("mit.LICENSE").split("\n"))
    copyright = (
        "Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/\n"
        "Upstream-Name: zed\n\n"
        "Files: *\nCopyright: 2019 Tamsin Okonkwo\n  2020 Initech\nLicense: Expat\n\n"
        "Files: debian/*\nCopyright: 2021 Ola Nordmann\nLicense: GPL-2+ or Artistic\n\n"
        f"Files: icons/*\nCopyright: 2021 Initech\nLicense: initech\n {RIDER}\n\n"
        f"License: Expat\n{body}"
    )
    zed, old = sorted(
        scanned(
            {
                "usr/share/doc/zed/copyright": copyright,
                "usr/share/doc/old/copyright": MIT,
                "var/lib/dpkg/status": "Package: zed\nStatus: install ok\nVersion: 1.0-2\n",
            }
        ),
        key=lambda it: it.name != "zed",
    )
    declared = "MIT AND (GPL-2.0-or-later OR Artistic-1.0-Perl)"
    assert rows([zed, old]) == [
        ("pkg:deb/debian/zed@1.0-2", declared, "MIT"),
        ("pkg:deb/debian/old", None, "MIT"),
    ]
    assert zed.holders[:2] == ("Copyright 2019 Tamsin Okonkwo", "Copyright 2020 Initech")
    assert [(it.line, it.text) for it in zed.leftover] == [(16, RIDER)]


def test_a_file_outside_any_package_is_an_entry_of_its_own(tmp_path):
    write(tmp_path, {"a/COPYING": GPL, "a/README.md": "Hello.", "deal.txt": RIDER})
    copying, deal = scan([tmp_path / "a", tmp_path / "deal.txt", tmp_path / "a/COPYING"])
    assert (copying.name, copying.purl, copying.found) == (None, None, "GPL-2.0-only")
    assert (deal.path, deal.found, texts(deal)) == (str(tmp_path / "deal.txt"), None, [RIDER])


def test_what_cannot_be_read_is_reported_with_its_package(scanned, tmp_path):
    files = npm("a", files={"LICENSE.pdf": "%PDF-1.4 cut short"}) | npm("c", files={})
    write(tmp_path, files | {"node_modules/b/package.json": "{", "node_modules/d.jar": "no zip"})
    (tmp_path / "node_modules/c/LICENSE").symlink_to("nowhere")
    os.mkfifo(tmp_path / "node_modules/c/NOTICE")
    found = {it.name: [Path(each.path).name for each in it.unread] for it in scanned({})}
    assert found == {"a": ["LICENSE.pdf"], "b": ["package.json"], "c": ["LICENSE"], "d": ["d.jar"]}


def test_excluded_files_and_folders_are_left_out(scanned):
    files = npm("a", files={"LICENSE": MIT, "test/NOTICE": RIDER}) | npm("b")
    [entry] = scanned(files, exclude=["a/test", "node_modules/b"])
    assert (entry.name, entry.leftover) == ("a", ())


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(LicetError, match="does not exist"):
        scan([tmp_path, tmp_path / "gone"])


def test_a_choice_does_not_cover_another_parts_license(scanned):
    files = {"LICENSE-MIT": MIT, "LICENSE-GPL": GPL, "vendor/z/COPYING": GPL}
    [entry] = scanned(npm("a", "MIT OR GPL-2.0-only", files))
    assert entry.found == "(MIT OR GPL-2.0-only) AND GPL-2.0-only"
    assert not entry.licenses.is_satisfied(lambda it: it.spdx == "MIT")


def test_a_bundled_license_is_no_disagreement(scanned):
    [entry] = scanned(npm("a", "ISC", {"vendor/z/LICENSE": MIT}))
    assert (entry.found, entry.disagrees) == ("MIT", False)


def test_a_jar_in_a_local_repository_inherits_its_parents_license(scanned):
    child = pom("app").replace("<version>", "<artifactId>base</artifactId><version>")
    files = {
        "org/example/app/4.1/app-4.1.jar": zipped({"App.class": ""}),
        "org/example/app/4.1/app-4.1.pom": child,
        "org/example/base/4.1/base-4.1.pom": pom("base", "MIT License"),
    }
    assert rows(scanned(files)) == [("pkg:maven/org.example/app@4.1", "MIT", None)]


def test_many_long_files_give_what_each_gives_alone(scanned):
    # So much text is matched by worker processes.
    files = {f"{at:03}/COPYING": f"{GPL}\n\nShip {at} may not sail." for at in range(100)}
    entries = scanned(files)
    assert [texts(it) for it in entries] == [[f"Ship {at} may not sail."] for at in range(100)]
    assert entries[7] == scan(entries[7].path)[0]
