"""Rich Text Format, after the RTF 1.9.1 specification.

The usual library, striprtf, keeps no formatting, and so cannot tell what is struck out, hidden or
raised. It also drops text boxes and list numbers.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from licet.indexer.reading import limits
from licet.indexer.reading.cells import Cell, add_table
from licet.indexer.reading.formats.rtf_words import CHARACTERS, ENCODINGS, NO_TEXT
from licet.indexer.reading.layout import Layout
from licet.indexer.reading.signs import LEAST_RAISE, TICKED, UNTICKED, in_font, join_runs

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[0-9a-fA-F]{2}[\r\n]*+)++)"
    rb"|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}]++)",
    re.DOTALL,
)
_PARAGRAPH_ENDS = {"par", "sect", "\n", "\r", "cell", "nestcell"}
_SWITCHES = {"b", "deleted", "strike", "striked", "super", "v"}
_UNSEEN = frozenset({"deleted", "strike", "striked", "v"})
# Where the text of a destination goes. That of the others is no text.
_FLOWS = {
    **dict.fromkeys(("footnote", "shptxt", "dptxbxtext"), "notes"),
    **dict.fromkeys(("annotation", "header", "headerl", "headerr", "headerf"), "aside"),
    **dict.fromkeys(("footer", "footerl", "footerr", "footerf"), "aside"),
    **dict.fromkeys(("fonttbl", "ffl"), "names"),
}
_SHOWN = {"shppict", "field", "fldrslt", "listtext", "pntext", "result", "object", "nesttableprops"}
_WRAPPERS = {"shp", "shpgrp", "shpinst", "do", "upr", "fldinst", "formfield"}  # They may hold text.
_DESTINATIONS = {*_FLOWS, *_SHOWN, *_WRAPPERS, *NO_TEXT, "ud"}
_NOT_CHOSEN = 25  # What a form field's result is while it has its default.


class _State(NamedTuple):
    """What a group inherits."""

    flow: "_Flow | None"  # None where nothing is text, however deep.
    shown: bool = True
    switches: frozenset[str] = frozenset()
    font: int | None = None
    fallback: int = 1  # The characters that follow each Unicode one, for old readers.
    in_table: bool = False
    destination: str = ""


@dataclass
class _Flow:
    """The body, a footnote, a header or the like, as it is gathered."""

    kind: str
    layout: Layout = field(default_factory=Layout)
    number: int = 0
    runs: list[tuple[bool, str]] = field(default_factory=list)  # Whether raised, and the text.
    rows: list[list[Cell]] = field(default_factory=list)
    row: list[Cell] = field(default_factory=list)
    headers: set[int] = field(default_factory=set)
    cell_start: int | None = None
    all_bold: bool = True  # Of the open row.

    def take_text(self) -> str:
        text, self.runs = join_runs(self.runs), []
        # RTF writes a character outside the basic plane as its two UTF-16 halves.
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def end_paragraph(self, *, in_table: bool) -> None:
        if not in_table:
            self.end_table()
        elif self.cell_start is None:
            self.cell_start = len(self.layout.lines)
        self.number += 1
        self.layout.add_paragraph(self.take_text(), self.number)

    def end_cell(self) -> None:
        self.end_paragraph(in_table=True)
        self.row.append(self.layout.take(self.cell_start or 0))
        self.cell_start = None

    def end_row(self) -> None:
        if self.all_bold and not self.rows:
            self.headers.add(0)
        self.rows.append(self.row)
        self.row = []

    def end_table(self) -> None:
        if self.rows or self.row:
            add_table(self.layout, [*self.rows, self.row], self.headers)
        self.rows, self.row, self.headers, self.cell_start, self.all_bold = (
            [],
            [],
            set(),
            None,
            True,
        )


def read(data: bytes, path: Path | str) -> Layout:
    """Lay out the text with its changes accepted, then notes and boxes. A line is a paragraph."""
    body, *others = _Reader(path).read(data)
    layout, number = body.layout, body.number
    for flow in others:
        if flow.kind == "aside":
            layout.set_aside("\n".join(flow.layout.lines), 1)
        elif flow.kind == "notes":
            layout.put(it._replace(number=number + it.number) for it in flow.layout.lines_from(0))
            number += flow.number
    return layout


def _tokens(data: bytes) -> Iterator[re.Match[bytes]]:
    place = data.index(b"{")
    while token := _TOKEN.match(data, place):
        place = token.end() + (max(0, int(token["number"] or 0)) if token["word"] == b"bin" else 0)
        yield token


class _Reader:
    def __init__(self, path: Path | str) -> None:
        self._path = path
        self._flows = [_Flow("body")]
        self._state = _State(self._flows[0])
        self._outer: list[_State] = []
        self._numbers: dict[str, int] = {}  # The latest value of the words that are only settings.
        self._encodings: dict[int | None, str] = {}  # By font.
        self._font_names: dict[int | None, str] = {}
        self._choices: list[_Flow] = []  # Of the open drop-down.
        self._is_optional = False  # After "\*": the next word starts a destination.
        self._to_skip = 0
        self._size = 0

    def read(self, data: bytes) -> list[_Flow]:
        for token in _tokens(data):
            if token["brace"] == b"{":
                self._outer.append(self._state)
                limits.require_nesting(self._path, len(self._outer))
                self._state, self._to_skip = self._state._replace(destination=""), 0
            elif token["brace"]:
                self._end_group()
                if not self._outer:
                    break
            elif self._state.flow is None:
                if (
                    token["word"] in (b"pichgoal", b"picscaley")
                    and self._state.destination == "pict"
                ):
                    self._numbers[token["word"].decode()] = int(token["number"] or 0)
            elif token["text"] or token["hex"]:
                self._add_bytes(token)
            else:
                number = int(token["number"]) if token["number"] else None
                self._obey((token["word"] or token["symbol"]).decode("latin-1"), number)
        else:
            raise limits.damaged(self._path, "RTF", ValueError("it is cut short"))
        for flow in self._flows:
            flow.end_paragraph(in_table=False)
        return self._flows

    def _end_group(self) -> None:
        ended, self._state, self._to_skip = self._state, self._outer.pop(), 0
        if ended.destination == "formfield":
            self._write(self._field_value(), anyway=True)
        elif ended.destination == "pict":
            twips, percent = self._numbers.pop("pichgoal", 0), self._numbers.pop("picscaley", 100)
            if self._state.flow is self._flows[0] and self._state.shown:
                self._flows[0].layout.note_picture(twips / 20 * percent / 100)
        elif ended.destination == "field":
            self._numbers.pop("fftype", None)

    def _field_value(self) -> str:
        chosen = self._numbers.get("ffres", _NOT_CHOSEN)
        chosen = self._numbers.get("ffdefres", 0) if chosen == _NOT_CHOSEN else chosen
        if self._numbers.get("fftype") == 1:
            return TICKED if chosen else UNTICKED
        return "".join(choice.take_text() for choice in self._choices[chosen : chosen + 1])

    def _obey(self, word: str, number: int | None) -> None:
        state, flow = self._state, self._state.flow
        optional, self._is_optional = self._is_optional, word == "*"
        if word == "up":
            word, number = "super", int(number is None or number >= LEAST_RAISE)
        if word in _SWITCHES:
            switches = state.switches - {word} if number == 0 else state.switches | {word}
            self._state = state._replace(switches=switches)
        elif word in ("plain", "nosupersub", "sub"):
            kept = frozenset() if word == "plain" else state.switches - {"super"}
            self._state = state._replace(
                switches=kept, font=None if word == "plain" else state.font
            )
        elif word in ("pard", "intbl"):
            self._state = state._replace(in_table=word == "intbl")
        elif word == "f":
            self._state = state._replace(font=number)
        elif word == "uc":
            self._state = state._replace(fallback=max(0, number or 0))
        elif word == "u":
            self._write(chr((number or 32) % 0x10000))
            self._to_skip = state.fallback
        elif word == "fcharset" and number in ENCODINGS:
            self._encodings[state.font] = ENCODINGS[number]
        elif word in ("ansicpg", "deff", "fftype", "ffres", "ffdefres"):
            self._numbers[word] = number or 0
        elif word in _PARAGRAPH_ENDS or word in ("row", "nestrow", "trhdr", "page"):
            if flow and state.shown:
                self._end_block(word, flow)
        elif word in CHARACTERS:
            self._to_skip, skipped = max(0, self._to_skip - 1), self._to_skip
            self._write("" if skipped else CHARACTERS[word])
        elif optional or word in _DESTINATIONS:
            self._enter(word)

    def _end_block(self, word: str, flow: _Flow) -> None:
        if word == "cell":
            flow.end_cell()
        elif word == "row":
            flow.end_row()
        elif word == "trhdr":
            flow.headers.add(len(flow.rows))
        # Where the paragraph mark itself is deleted or hidden, the text runs on.
        elif word in _PARAGRAPH_ENDS and self._state.switches.isdisjoint(("deleted", "v")):
            flow.end_paragraph(in_table=self._state.in_table)

    def _enter(self, word: str) -> None:
        """Start a destination."""
        state = self._state._replace(destination=word)
        if word in _FLOWS:
            flow = _Flow(_FLOWS[word])
            (self._choices if word == "ffl" else self._flows).append(flow)
            state = state._replace(flow=flow, shown=True, in_table=False)
            state = state._replace(switches=state.switches - {"super"})
        elif word == "ud":  # The Unicode half of "\upr".
            state = state._replace(shown=True)
        elif word in _WRAPPERS:
            state = state._replace(shown=False)
        elif word == "fldrslt" and self._numbers.pop("fftype", 0):
            state = state._replace(flow=None)  # The box or the choice has been written already.
        elif word not in _SHOWN:
            state = state._replace(flow=None)
        if word == "formfield":
            self._choices, self._numbers["ffres"], self._numbers["ffdefres"] = [], _NOT_CHOSEN, 0
        self._state = state

    def _add_bytes(self, token: re.Match[bytes]) -> None:
        if token["hex"]:
            data = bytes.fromhex(token["hex"].replace(b"\\'", b"").decode())
        else:
            data = token["text"].translate(None, b"\r\n")
        data, self._to_skip = data[self._to_skip :], max(0, self._to_skip - len(data))
        state = self._state
        font = self._numbers.get("deff") if state.font is None else state.font
        if state.flow is not None and state.flow.kind == "names" and data.endswith(b";"):
            self._font_names.setdefault(font, data[:-1].decode("latin-1").strip())
        encoding = self._encodings.get(font, f"cp{self._numbers.get('ansicpg', 1252)}")
        if encoding == "cp1252" and not token["hex"] and not data.isascii():
            import ftfy.bad_codecs  # noqa: F401

            encoding = "sloppy-windows-1252"  # It loses no byte of UTF-8, which is mended later.
        self._write(data.decode(_known(encoding), errors="replace"))

    def _write(self, text: str, *, anyway: bool = False) -> None:
        state = self._state
        if state.flow and (state.shown or anyway) and state.switches.isdisjoint(_UNSEEN):
            self._size += len(text)
            limits.require_size(self._path, self._size, limits.MAX_TEXT_BYTES, what="holds text")
            text = in_font(text, self._font_names.get(state.font, ""))
            state.flow.runs.append(("super" in state.switches, text))
            if state.in_table and text.strip() and "b" not in state.switches:
                state.flow.all_bold = False


def _known(encoding: str) -> str:
    try:
        return codecs.lookup(
            {"cp10000": "mac-roman", "cp65001": "utf-8"}.get(encoding, encoding)
        ).name
    except LookupError:
        return "cp1252"
