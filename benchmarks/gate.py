"""What `check` passes under the example policy.

    python -m benchmarks DATA gate
    python -m benchmarks.gate --fail RIDERS --tree node_modules --tree site-packages

`--fail` and `--pass` take a folder that has one subfolder for each case. Each mistake is listed.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from benchmarks.figures import Figure
from licet.indexer.matching import Expression, all_licenses, read_known
from licet.retrieval import Policy, check, scan
from licet.retrieval.policy.rules import example_policy

POLICY = msgspec.toml.decode(example_policy(), type=Policy)
CLOSED = ("Copyleft", "Non-Commercial", "Source-available", "Commercial", "Proprietary Free")
FREE = ("Permissive", "Public Domain")


def mistakes(measure: str, wrong: list[str], total: int) -> Figure:
    for each in wrong:
        print(f"{measure}: {each}", file=sys.stderr)
    return Figure(f"{measure}, of {total:,}", len(wrong), 0, lower_is_better=True)


def cases(folder: Path, *, should_pass: bool) -> Figure:
    """An unreadable case does not pass either, but one in which nothing was found is a mistake."""
    folders = sorted(filter(Path.is_dir, folder.iterdir()))
    reports = {it: check(None, it, POLICY) for it in folders}
    wrong = [
        str(it)
        for it, report in reports.items()
        if report.passed != should_pass or any(each.path == str(it) for each in report.unchecked)
    ]
    return mistakes("Good cases failed" if should_pass else "Bad cases passed", wrong, len(folders))


def closed_licenses() -> Iterator[Figure]:
    """Check each license as a file with its text, and as a manifest that only declares it."""
    closed = [it for it in all_licenses() if it.category.startswith(CLOSED)]
    with TemporaryDirectory() as scratch:
        for known in closed:
            (folder := Path(scratch, "texts", known.key)).mkdir(parents=True)
            (folder / "LICENSE").write_text(read_known(f"{known.key}.LICENSE"), encoding="utf-8")
            (folder := Path(scratch, "ids", known.key)).mkdir(parents=True)
            manifest = {"name": known.key, "license": known.spdx}
            (folder / "package.json").write_bytes(msgspec.json.encode(manifest))
        for form in ("texts", "ids"):
            report = check(None, Path(scratch, form), POLICY)
            paths = [it for each in report.findings for it in (each.document, *each.also_in)]
            failed = {
                Path(it).parent.name for it in (*paths, *(it.path for it in report.unchecked))
            }
            passed = [it.key for it in closed if it.key not in failed]
            yield mistakes(f"Copyleft and closed licenses passed, as {form}", passed, len(closed))


def is_free(expression: Expression | None) -> bool:
    return expression is not None and expression.is_satisfied(
        lambda it: it.category in FREE or it.is_exception
    )


def tree(folder: Path) -> Iterator[Figure]:
    """A package is permissive if it declares so or, declaring nothing, ships only such licenses."""
    packages = {it.purl: it for it in scan(folder, exclude=POLICY.exclude) if it.purl}
    free = {
        purl
        for purl, it in packages.items()
        if is_free(it.declared_licenses if it.declared else it.found_licenses)
    }
    findings = check(None, folder, POLICY).findings
    flagged = {it.purl for it in findings}
    missed = sorted(packages.keys() - free - flagged)
    yield mistakes(f"{folder}: other packages passed", missed, len(packages) - len(free))
    # These declare a permissive license, and their files name one that is not, or disagree.
    mixed = {it for it in free if packages[it].disagrees or not is_free(packages[it].licenses)}
    yield Figure(f"{folder}: mixed packages flagged, of {len(mixed)}", len(mixed & flagged))
    plain = free - mixed
    for purl in sorted(plain & flagged):
        first = next(it for it in findings if it.purl == purl)
        print(f"Flagged: {purl}: {first.detail}: {first.text}"[:200], file=sys.stderr)
    measure = f"{folder}: share of {len(plain):,} permissive packages flagged"
    yield Figure(measure, len(plain & flagged) / len(plain), 0.01, lower_is_better=True)


def run(shared: Path) -> list[Figure]:
    folder = Path(__file__).parent.parent / "tests" / "policy" / "cases"
    return [
        cases(folder / "fail", should_pass=False),
        cases(folder / "pass", should_pass=True),
        *closed_licenses(),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for option in ("--fail", "--pass", "--tree"):
        parser.add_argument(option, type=Path, action="append", default=[], metavar="FOLDER")
    given = vars(parser.parse_args())
    for figure in (
        *(cases(it, should_pass=False) for it in given["fail"]),
        *(cases(it, should_pass=True) for it in given["pass"]),
        *(figure for it in given["tree"] for figure in tree(it)),
    ):
        print(f"{figure.measure}: {figure.value:.3g}")


if __name__ == "__main__":
    main()
