import json

import pytest

from tests.policy.trees import NO_SELLING
from tests.scanning.trees import MIT, npm, write


@pytest.fixture
def licet_check(run, tmp_path):
    files = {"policy.toml": run("check", "--example-policy").stdout, "empty/main.py": "pass"}
    files |= npm("good") | npm("my lib", "AGPL-3.0-only", {}, under="bad/node_modules")
    write(tmp_path, files | {"bad/LICENSE": f"{MIT}\n{NO_SELLING[:-1]} [now](x) {{0}}."})
    return lambda *given: run("check", *given, "--policy", "policy.toml", cwd=tmp_path)


def test_it_exits_by_what_it_found(licet_check):
    passed = licet_check("node_modules")
    assert (passed.returncode, passed.stderr) == (0, "")
    assert passed.stdout == "Passed: 0 findings. Checked 1 package and 1 file.\n"
    failed = licet_check("bad")
    assert failed.returncode == 1
    assert "my lib 1.2.3\n" in failed.stdout and "denied: AGPL-3.0-only (Copyleft)" in failed.stdout
    unread = licet_check("node_modules", "empty", "--json")
    assert unread.returncode == 2 and "empty holds no license file" in unread.stderr
    assert json.loads(unread.stdout)["passed"] is False


def test_sarif_places_each_finding_and_keeps_text_as_text(licet_check):
    done = licet_check("bad", "empty", "--format", "sarif")
    log = json.loads(done.stdout)
    assert (done.returncode, log["version"]) == (2, "2.1.0")
    [run] = log["runs"]
    places = [it["locations"][0]["physicalLocation"] for it in run["results"]]
    assert [(it["artifactLocation"]["uri"], it["region"]["startLine"]) for it in places] == [
        ("bad/LICENSE", MIT.count("\n") + 2),
        ("bad/node_modules/my%20lib/package.json", 1),
    ]
    rules = run["tool"]["driver"]["rules"]
    assert [rules[it["ruleIndex"]]["id"] for it in run["results"]] == [
        "deny/licensee/must-not/commercial-use",
        "deny/category/Copyleft",
    ]
    assert r"\[now\](x) {{0}}" in run["results"][0]["message"]["text"]
    assert run["invocations"][0]["executionSuccessful"] is False
