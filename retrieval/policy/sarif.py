"""A check's report as SARIF 2.1.0, for code scanning.

https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/sarif-v2.1.0-errata01-os-complete.html
"""

import re
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from licet.retrieval.policy.findings import CheckReport, Finding

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LINK_MARKS = re.compile(r"[\\\[\]]")


def as_sarif(report: CheckReport) -> dict[str, Any]:
    """Give a result for each finding in each document. Paths are relative to the working folder."""
    rules = {finding.rule: finding for finding in report.findings}
    numbers = {rule: number for number, rule in enumerate(rules)}
    results = [
        {
            "ruleId": _rule_id(finding),
            "ruleIndex": numbers[finding.rule],
            "level": "error",
            "message": {"text": _message(finding)},
            # A copy may be laid out otherwise. GitHub shows no result that has no line.
            "locations": [_location(document, line or 1)],
            "properties": {"kind": finding.kind, "license": finding.license, "purl": finding.purl},
        }
        for finding in report.findings
        for document, line in [
            (finding.document, finding.line),
            *((copy, None) for copy in finding.also_in),
        ]
    ]
    failures = [
        {
            "level": "error",
            "message": {"text": _plain(each.problem)},
            "locations": [_location(each.path, 1)],
        }
        for each in report.unchecked
    ]
    driver = {"name": "licet", "version": version("licet"), "rules": [*map(_rule, rules.values())]}
    invocation = {"executionSuccessful": not failures, "toolExecutionNotifications": failures}
    run = {"tool": {"driver": driver}, "invocations": [invocation], "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule_id(finding: Finding) -> str:
    return finding.rule.replace("/", "+").replace(" ", "/")  # A slash parts an id's levels.


def _rule(finding: Finding) -> dict[str, Any]:
    return {
        "id": _rule_id(finding),
        "shortDescription": {"text": finding.rule},
        "fullDescription": {"text": finding.reason or finding.rule},
        "help": {"text": "Remove the dependency, change the policy, or accept it in the baseline."},
    }


def _message(finding: Finding) -> str:
    package = " ".join(filter(None, (finding.package, finding.version)))
    heading = ": ".join(filter(None, (package, finding.kind, finding.detail)))
    quoted = " ".join(filter(None, (finding.lead_in, finding.text)))
    return _plain(" ".join(filter(None, (f"{heading}.", quoted and f'"{quoted}"', finding.reason))))


def _plain(text: str) -> str:
    """Keep text from being read as a link (section 3.11.6) or a placeholder (3.11.5)."""
    return _LINK_MARKS.sub(r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")


def _location(document: str, line: int) -> dict[str, Any]:
    path, home = Path(document).absolute(), Path.cwd()
    uri = quote(path.relative_to(home).as_posix()) if path.is_relative_to(home) else path.as_uri()
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}}
