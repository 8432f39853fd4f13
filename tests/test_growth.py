"""No input makes a pattern or a parser take time that grows faster than the input does.

Inputs repeat a few characters, chosen with a seed. Each is so long that quadratic work overruns a
guard on processor time, which linear work stays far below on any machine.
"""

import ast
import importlib
import pkgutil
import random
import re
import signal
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from licet.indexer.reading import UnreadableFile, read_documents
from licet.retrieval import diff, review, scan
from tests.reading.writing import docx, pdf, run

pytestmark = pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a processor timer")

COMMON = [" ", "\n", "a", "A", "1", ".", "-", "a ", "A ", "1.", "(", ", "]
# These are slow on a long text, and never get one.
SHORT_INPUT = {
    "licet.indexer.engines.locate._LOOKS_LIKE_URL": "an argument of the command",
    "licet.indexer.matching.known._TITLES": "LicenseDB's own texts",
    "licet.indexer.relations.exceptions._MEMBER": "one phrase",
    "licet.retrieval.policy.baseline._VERSION": "a path",
    "licet.retrieval.scanning.sections._ABOUT_TERMS": "a heading of up to 200 characters",
    "licet.retrieval.scanning.sections._DECORATION": "the same",
}
PIECES = {
    "txt": [
        "You may not:\n",
        "(a) ",
        "* ",
        "/*",
        "|-|\n",
        "-\n",
        "\xad\n",
        "²",
        "☐ ",
        "1 ",
        "\n\n",
    ],
    "md": ["> ", "***\n", "[", "](", "[^", "~~", "<b>", "`", "|-|\n", "\n[a]: b\n", "_"],
    "html": ["<p>", "<td rowspan=999>", "<tr>", "<table>", "<footer>", "<x>", "</p>", "<sup>", "&"],
    "rtf": ["\\par ", "\\cell ", "\\row ", "{\\footnote a}", "\\'e9", "\\u99?", "\\strike "],
    "c": ["/*", "*/", "//", '"', "#if 0\n", "\\"],
    "xml": ["<a ", "<!--", "-->"],
    "csv": ['"', ",", ";", "text\n", "["],
}
SCANS = {"search", "finditer", "findall", "sub", "subn", "split"}


class Overrun(BaseException):
    pass


@contextmanager
def guard(seconds):
    def stop(*_):
        raise Overrun

    previous = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def pumped(pieces, length, count):
    """Yield (what is repeated, the text): each common piece, then mixtures after a start."""
    chance = random.Random(0)
    for index in range(count):
        start, unit = (
            "".join(chance.choices(pieces + COMMON, k=chance.randint(least, 2))) for least in (0, 1)
        )
        if index < len(COMMON):
            start, unit = "", COMMON[index]
        yield (start, unit), start + unit * (length // len(unit)) + chance.choice("\0!x")


def patterns():
    """Yield each named pattern, and how it is used: on the whole of a text, or at one place."""
    for top in map(importlib.import_module, ("licet.indexer", "licet.retrieval", "licet.cli")):
        for found in pkgutil.walk_packages(top.__path__, f"{top.__name__}."):
            source = Path(found.module_finder.find_spec(found.name).origin).read_text("utf-8")
            if "re.compile" not in source:
                continue
            calls = [it for it in ast.walk(ast.parse(source)) if isinstance(it, ast.Call)]
            for name, pattern in vars(importlib.import_module(found.name)).items():
                if isinstance(pattern, re.Pattern):
                    scans = any(_scans_whole_text(call, name) for call in calls)
                    yield f"{found.name}.{name}", pattern, scans


def _scans_whole_text(call, name):
    if ast.unparse(call.func) not in {f"{name}.{method}" for method in SCANS}:
        return False
    is_cut = isinstance(call.args[-1], ast.Subscript) and isinstance(call.args[-1].slice, ast.Slice)
    return not is_cut and len(call.args) < 3


def slow_inputs(pattern, scans, count=30, length=40_000):
    is_bytes = isinstance(pattern.pattern, bytes)
    written = pattern.pattern.decode("latin-1") if is_bytes else pattern.pattern
    pieces = re.findall(r"[A-Za-z]{2,}|[^\w\s|?]", re.sub(r"\\[A-Za-z]", " ", written))
    pieces = sorted({piece + " " * piece.isalpha() for piece in pieces})
    for recipe, text in pumped(pieces, length, count):
        text = text.encode(errors="replace") if is_bytes else text
        try:
            with guard(0.5):
                pattern.findall(text) if scans else pattern.match(text)
        except Overrun:
            yield recipe


def test_the_fuzz_finds_a_quadratic_pattern():
    assert next(slow_inputs(re.compile(r"\w+@"), scans=True, length=100_000))


def test_no_pattern_is_slow():
    found = {
        name: next(slow_inputs(pattern, scans), None)
        for name, pattern, scans in patterns()
        if name not in SHORT_INPUT
    }
    assert len(found) > 100
    assert {name: recipe for name, recipe in found.items() if recipe} == {}


@pytest.mark.parametrize("suffix", PIECES)
def test_no_text_format_is_slow(tmp_path, suffix):
    wrapper = r"{{\rtf1 {} }}" if suffix == "rtf" else "{}"
    for _, text in list(pumped(PIECES[suffix], 40_000, 22))[::2]:
        (path := tmp_path / f"a.{suffix}").write_text(wrapper.format(text), encoding="utf-8")
        with guard(10), suppress(UnreadableFile):
            read_documents(path)


CELL = f"<w:tc><w:p>{run('a')}</w:p></w:tc>"
REPEATS = 10_000


@pytest.mark.parametrize(
    "content",
    [
        docx(f"<w:tbl><w:tr>{CELL * REPEATS}</w:tr></w:tbl>"),
        docx(f"<w:tbl>{f'<w:tr>{CELL * 2}</w:tr>' * REPEATS}</w:tbl>"),
        pdf(["BT /F 9 Tf 11 TL 72 700 Td", *["[(1) -9000 (b)] TJ T*"] * REPEATS, "ET"]),
        pdf([f"BT /F 1 Tf 72 700 Td ({'a ' * REPEATS}) Tj ET", *["72 700.3 9 .1 re f"] * 2_000]),
        pdf([f"BT /F .01 Tf 72 700 Td ({'x ' * REPEATS}) Tj ET", *["72 696 9 9 re S"] * REPEATS]),
    ],
    ids=["wide table", "long table", "columns", "strikes", "boxes"],
)
def test_no_layout_is_slow(tmp_path, content):
    (tmp_path / "a").write_bytes(content)
    with guard(15), suppress(UnreadableFile):
        read_documents(tmp_path / "a")


@pytest.mark.parametrize("unit", ["a", "1", "a."])
def test_no_command_is_slow_on_one_long_word(tmp_path, unit):
    (path := tmp_path / "LICENSE").write_text("You may use it.")
    review(None, path)  # The known licenses are loaded outside the guard.
    (old := tmp_path / "old.txt").write_text("You may use it.")
    path.write_text(f"Copyright 2020 {unit * (100_000 // len(unit))}")
    with guard(10):
        assert diff(None, path, old=old).similarity < 1
        assert review(None, path).licenses is None
        assert scan([path])
