"""What is skimmed for licenses and restrictions: headers, manifests, READMEs and links."""

from pathlib import Path

import pytest

from licet.indexer.matching import read_known
from licet.retrieval import scan
from tests.scanning.trees import GPL, HOLDER, MIT, npm, write, zipped

BAN = "You may not use this library for commercial purposes."
GPL_TAG = "// SPDX-License-Identifier: GPL-2.0-only\n"
STORY = "This library pads strings on the left, and has no dependencies. " * 12


@pytest.fixture
def scanned(tmp_path):
    return lambda files, **options: scan(write(tmp_path, files), **options)


def package(files, license="MIT", **fields):
    return npm("a", license, {"LICENSE": MIT} | files, **fields)


def names(entry):
    return [Path(file.path).name for file in entry.files]


def commented(text, mark):
    return "".join(f"{mark} {line}\n" for line in text.split("\n"))


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("lib/a.js", f"#!/usr/bin/env node\n'use strict';\n\n{GPL_TAG}let a;", 4),
        ("a.c", f"/*\n * {HOLDER}\n *\n * Licensed under the GNU GPL version 2.\n */\nint a;", 4),
        ("a.py", '"""Pads.\n\nLicense: GPL-2.0-only\n"""\nimport os', 3),
        ("a.rs", f"\ufeff{GPL_TAG}".replace("\n", "\r\n"), 1),
    ],
)
def test_a_header_adds_its_license(scanned, name, source, line):
    [entry] = scanned(package({name: source}))
    assert (entry.found, entry.disagrees) == ("MIT AND GPL-2.0-only", False)
    assert (names(entry)[1], entry.files[1].matches[0].start_line) == (Path(name).name, line)


@pytest.mark.parametrize(
    "source",
    [
        commented(MIT, "//"),
        f"let a;\n{GPL_TAG}",
        "// Unlike readline, which is GPL, this has no history.\n",
        f"/* {HOLDER} */\n// Parses the license JSON of a model.\n",
        "// Dual licensed under the MIT or GPL Version 2 licenses.\n",
    ],
)
def test_a_header_that_adds_nothing_is_not_listed(scanned, source):
    [entry] = scanned(package({"a.js": source}))
    assert (entry.combined, names(entry), entry.leftover) == ("MIT", ["LICENSE"], ())


def test_a_docstring_is_no_part_of_the_header_above_it(scanned):
    source = f'# {HOLDER}\n"""{{}}"""\n'
    files = {"a.py": source.format("Only one may be sold."), "b.py": source.format(BAN)}
    [entry] = scanned(package(files))
    assert [Path(it.document).name for it in entry.leftover] == ["b.py"]


def test_a_header_is_cited_once_whatever_its_year(scanned):
    files = {f"{year}.js": f"// Copyright {year} Initech.\n// {BAN}\n" for year in (2019, 2020)}
    [entry] = scanned(package(files))
    assert [(Path(it.document).name, it.line) for it in entry.unexplained] == [("2019.js", 2)]
    assert scanned({}, exclude=["*.js"])[0].leftover == ()


def test_headers_are_read_in_python_packages_and_wheels(scanned):
    files = {
        "kelp-2.0.dist-info/METADATA": "Name: kelp\nVersion: 2.0\nLicense: MIT\n",
        "kelp-2.0.dist-info/RECORD": "kelp/a.py,,\n",
        "kelp/a.py": GPL_TAG.replace("//", "#"),
    }
    entries = scanned(files | {"kelp-2.0-py3-none-any.whl": zipped(files)})
    assert [(it.name, it.found) for it in entries] == [("kelp", "GPL-2.0-only")] * 2


def test_a_permissive_header_licenses_nothing_else(scanned):
    files = npm("a", None, {"a.js": commented(MIT, "//")})
    unlicensed, loose = scanned(files | {"src/a.c": commented(MIT, "//"), "src/b.c": GPL_TAG})
    assert (unlicensed.name, unlicensed.found) == ("a", None)
    assert (Path(loose.path).name, loose.found) == ("b.c", "GPL-2.0-only")


def test_the_headers_of_the_users_private_project_are_not_read(scanned):
    files = {"package.json": {"name": "shop", "private": True}, "a.js": f"// {BAN}"}
    own, installed = scanned(files | package({"a.js": f"// {BAN}"}, private=True))
    assert (own.leftover, [it.text for it in installed.leftover]) == ((), [BAN])


@pytest.mark.parametrize(
    "files",
    [
        {"vendor/z/COPYING": GPL},
        {"THIRD-PARTY-NOTICES": GPL},
        {"z.js": GPL_TAG},
    ],
)
def test_a_declared_choice_does_not_cover_vendored_code(scanned, files):
    [entry] = scanned(package(files, "MIT OR GPL-2.0-only"))
    assert not entry.licenses.is_satisfied(lambda it: it.spdx == "MIT")


@pytest.mark.parametrize(
    ("files", "document"),
    [
        (package({}, description=BAN), "package.json"),
        (package({}, licenseText=BAN), "package.json"),
        (package({"LICENSE.json": {"note": BAN}}), "LICENSE.json"),
        (package({"docs/fair-terms.md": f"{STORY}\n\n{BAN}"}), "fair-terms.md"),
        (package({"README.md": f"{STORY}\n\nBusinesses must pay a yearly fee."}), "README.md"),
        (package({"README.md": "## License\n\n[MIT](docs/a.md)", "docs/a.md": BAN}), "a.md"),
        (package({"README.md": "## License\n\n[MIT](https://a.example/eula)"}), "README.md"),
        (
            package({"README.md": "## License\n\n[MIT](https://a.example/licenses/paid)"}),
            "README.md",
        ),
        ({"a.egg-info": f"Name: a\nLicense: MIT\nSummary: {BAN}\n"}, "a.egg-info"),
    ],
)
def test_terms_are_found_in_odd_places(scanned, files, document):
    [entry] = scanned(files)
    assert {Path(it.document).name for it in entry.unexplained} == {document}


@pytest.mark.parametrize(
    "files",
    [
        package({}, licenses=[{"type": "AGPL-3.0-only"}]),
        package({"README.md": "## License\n\n[MIT](https://www.gnu.org/licenses/agpl-3.0.html)"}),
        package({"README.md": "The server is licensed under the AGPL v3.\n\n## License\n\nMIT"}),
        {
            "a.egg-info": "Name: a\nLicense: MIT\nClassifier: License :: OSI Approved :: "
            "GNU Affero General Public License v3\n"
        },
    ],
)
def test_licenses_are_found_in_odd_places(scanned, files):
    [entry] = scanned(files)
    assert entry.licenses.categories in (("Permissive", "Copyleft"), ("Copyleft", "Permissive"))


def test_a_link_leads_to_no_file_outside_its_package(scanned):
    files = package({"README.md": "## License\n\n[MIT](../../a.md)"}) | {"a.md": BAN}
    assert next(it for it in scanned(files) if it.name).leftover == ()


@pytest.mark.parametrize(
    "readme",
    [
        '## License\n\nMIT\n\n[chat]: https://a.example/chat.svg "no ads here"',
        "LICENSE:\n  The MIT license\n\ntools/:\n  Scripts for my own use only.",
    ],
)
def test_a_section_takes_in_nothing_else(scanned, readme):
    [entry] = scanned(package({"README.md": f"{STORY}\n\n{readme}"}))
    assert entry.leftover == ()


def test_a_manual_in_no_package_is_not_read(scanned):
    entries = scanned({"docs/guide.md": BAN, "lib/LICENSE": MIT, "lib/guide.md": BAN})
    assert [Path(it.path).parts[-2:] for it in entries] == [("lib", "LICENSE"), ("lib", "guide.md")]


def test_a_bundle_may_list_packages_but_no_terms_among_them(scanned):
    listed = ["is-limited", "@acme/trial-run 1.2.0", "only", "paid-date", "no-case", "strict-mode"]
    texts = "\n\n".join([MIT, read_known("isc.LICENSE"), read_known("zlib.LICENSE")])
    items = "".join(f"- {it}\n" for it in [*listed, "non-commercial-use-only"])
    [entry] = scanned(package({"THIRD-PARTY-NOTICES": f"{items}\n{texts}"}))
    flagged = {it.text for it in entry.unexplained}
    assert "non-commercial-use-only" in flagged
    assert all(it.claims or it.not_understood for it in entry.unexplained)
    assert len(flagged) < len(listed) / 2
