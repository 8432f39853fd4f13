"""The reports, held to their formats' own validators, and the command."""

import csv
import json
from dataclasses import replace

import pytest
from cyclonedx.schema import SchemaVersion
from cyclonedx.validation.json import JsonStrictValidator
from spdx_tools.spdx.parser.jsonlikedict.json_like_dict_parser import JsonLikeDictParser
from spdx_tools.spdx.validation.document_validator import validate_full_spdx_document

from licet.indexer import LicetError
from licet.indexer.matching import all_licenses, read_known
from licet.retrieval import save_scan_report, scan, scan_report
from tests.scanning.trees import APACHE, HOLDER, MIT, RIDER, npm, write


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    files = npm("plain") | npm("twin") | npm("ridden", files={"LICENSE": f"{MIT}\n{RIDER}"})
    files |= npm("dual", "(MIT OR Apache-2.0)", {"LICENSE-MIT": MIT, "LICENSE-APACHE": APACHE})
    files |= npm("bare", "LGPL-2.1-or-later", {}) | npm("at-odds", "ISC")
    files |= npm("=cmd()", "\x1b[31m[bold]Ask us", {}) | npm("silent", None, {})
    files |= npm("odd", "GPL-2.0 WITH Classpath-exception-2.0 AND LLVM-exception", {})
    files |= npm("rare", None, {"LICENSE": read_known("confluent-community-1.0.LICENSE")})
    files |= npm("torn", files={"LICENSE.pdf": "%PDF-1.4"}) | {"COPYING": MIT}
    return write(tmp_path_factory.mktemp("tree"), files)


@pytest.fixture(scope="module")
def entries(tree):
    return scan(tree)


def spdx_faults(report):
    return validate_full_spdx_document(JsonLikeDictParser().parse(json.loads(report)))


def test_spdx_is_valid_and_never_concludes_a_ridden_license_plain(entries):
    report = scan_report(entries, "spdx")
    assert spdx_faults(report) == []
    document = json.loads(report)
    rows = {
        it["name"]: (it["licenseDeclared"], it["licenseConcluded"]) for it in document["packages"]
    }
    assert rows["plain"] == ("MIT", "MIT")
    assert rows["dual"] == ("MIT OR Apache-2.0", "MIT OR Apache-2.0")
    assert rows["at-odds"] == ("ISC", "MIT AND ISC")
    assert rows["silent"] == ("NOASSERTION", "NOASSERTION")
    assert rows["torn"] == ("MIT", "NOASSERTION")
    texts = {it["licenseId"]: it["extractedText"] for it in document["hasExtractedLicensingInfos"]}
    assert texts[rows["ridden"][1].removeprefix("MIT AND ")] == RIDER
    assert "Excluded Purpose" in texts[rows["rare"][1]]


def test_cyclonedx_is_valid_and_has_both_licenses(entries):
    report = scan_report(entries, "cyclonedx")
    assert JsonStrictValidator(SchemaVersion.V1_6).validate_str(report) is None
    components = {it["name"]: it for it in json.loads(report)["components"]}
    plain, ridden = components["plain"], components["ridden"]
    assert (plain["purl"], plain["copyright"]) == ("pkg:npm/plain@1.2.3", HOLDER)
    assert plain["licenses"] == [
        {"license": {"id": "MIT", "acknowledgement": it}} for it in ("declared", "concluded")
    ]
    assert ridden["licenses"][0]["expression"].startswith("MIT AND LicenseRef-licet-")
    assert ridden["evidence"]["licenses"] == plain["licenses"][:1]
    assert [it["value"] for it in ridden["properties"]] == [RIDER]


def test_spdx_is_valid_for_every_listed_license_and_exception(entries):
    listed = [known for known in all_licenses() if known.is_listed or known.is_exception]
    ids = [f"MIT WITH {it.spdx}" if it.is_exception else it.spdx for it in listed]
    ids += [known.spdx for known in listed if known.is_exception]
    groups = [" AND ".join(ids[at : at + 300]) for at in range(0, len(ids), 300)]
    many = [replace(entries[0], declared=None, found=group) for group in groups]
    assert all(entry.licenses for entry in many)
    assert spdx_faults(scan_report(many, "spdx")) == []


def test_an_empty_scan_gives_valid_reports():
    assert (
        JsonStrictValidator(SchemaVersion.V1_6).validate_str(scan_report([], "cyclonedx")) is None
    )
    assert spdx_faults(scan_report([], "spdx")) == []


def test_the_notice_has_each_full_text_and_no_local_path(entries, tree):
    notice = scan_report(entries, "notice")
    assert "plain 1.2.3\ntwin 1.2.3\n" in notice
    assert MIT.strip() in notice
    assert RIDER in notice
    assert read_known("lgpl-2.1.LICENSE") in notice  # Which `bare` names and does not ship.
    assert "LICENSE.pdf could not be read" in notice
    assert str(tree) not in notice


def test_csv_keeps_text_as_text(entries, tmp_path):
    save_scan_report(entries, "csv", tmp_path / "scan.csv")
    with (tmp_path / "scan.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = {row["name"]: row for row in csv.DictReader(stream)}
    assert (rows["ridden"]["found"], rows["ridden"]["leftover"]) == ("MIT", RIDER)
    assert "'=cmd()" in rows


def test_a_report_never_replaces_what_was_scanned(entries, tree):
    with pytest.raises(LicetError, match="destroy"):
        save_scan_report(entries, "notice", tree / "COPYING")
    assert (tree / "COPYING").read_text() == MIT


def test_the_table_ends_with_what_needs_a_look(run, tree):
    done = run("scan", "node_modules", cwd=tree)
    assert done.returncode == 0
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    ridden = lines.index("ridden 1.2.3 MIT MIT + other terms")
    assert lines.index("twin 1.2.3 MIT MIT") < ridden
    assert lines[ridden + 2].endswith(RIDER)
    assert "The manifest and the files disagree." in lines
    assert "\x1b" not in done.stdout
    assert "[bold]Ask us" in done.stdout
    assert done.stdout.endswith("5 to look at.\n")


def test_json_has_a_line_for_each_entry(run, tree):
    done = run("scan", "node_modules/ridden", "COPYING", "--json", cwd=tree)
    ridden, alone = map(json.loads, done.stdout.splitlines())
    assert (alone["name"], alone["path"], alone["found"]) == (None, "COPYING", "MIT")
    assert list(ridden["files"][0]) == ["path", "matches"]
    [rider] = ridden["leftover"]
    assert (rider["document"], rider["text"]) == ("node_modules/ridden/LICENSE", RIDER)
    assert rider["claims"][0]["stance"] == "must-not"


def test_a_notice_can_be_written_again_into_the_scanned_project(run, tmp_path):
    write(tmp_path, npm("plain") | {"package.json": {"name": "app", "license": "ISC"}})
    notices = []
    for _ in range(2):
        done = run("scan", ".", "--format", "notice", "--output", "NOTICE", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        notices.append((tmp_path / "NOTICE").read_text())
    assert notices[0] == notices[1]


def test_a_named_file_that_cannot_be_read_is_a_failure(run, tree):
    done = run("scan", tree / "node_modules/torn/LICENSE.pdf", "--json")
    assert done.returncode == 2
    assert "cannot be read as a PDF" in done.stderr
