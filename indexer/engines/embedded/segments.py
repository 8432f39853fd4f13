"""Open Whoosh's files so that nothing in them can run.

Whoosh keeps its table of contents, a term file's footer and each term's postings as pickles, and
a pickle can name any function to call. The last two hold only plain data, so they are decoded by
an unpickler that knows no name at all. Of the first only the segments' sizes are taken, and the
schema and the segments are made in code.
"""

import io
import pickle
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

with warnings.catch_warnings():
    # Python warns of Whoosh's old syntax whenever it compiles it. Whoosh imports some of its
    # modules late, so those are imported here too.
    warnings.simplefilter("ignore", SyntaxWarning)
    warnings.simplefilter("ignore", DeprecationWarning)
    from whoosh import collectors, fields, index, query, reading, scoring, searching  # noqa: F401
    from whoosh.codec.whoosh3 import W3Codec, W3Segment, W3TermInfo, W3TermsReader
    from whoosh.filedb.filestore import FileStorage
    from whoosh.filedb.structfile import StructFile


def schema_of(field_names: Iterable[str]) -> Any:
    return fields.Schema(**{field: fields.ID() for field in field_names})


def segment_of(name: str, number: int, documents: int) -> Any:
    return W3Segment(W3Codec(), name, documents, segid=str(number))


def read_segments(folder: Path, name: str) -> list[Any]:
    """List an index's segments. Whoosh itself would obey the highest-numbered table it found."""
    with (folder / f"_{name}_0.toc").open("rb") as file:
        header = StructFile(file)  # As `whoosh.index.TOC.write` lays it out.
        for read in (*[header.read_varint] * 3, *[header.read_int] * 2, *[header.read_varint] * 3):
            read()
        header.skip_string()  # The schema.
        header.read(8)
        listed = _ContentsUnpickler(file).load()
    return [segment_of(name, number, int(it._doccount)) for number, it in enumerate(listed)]


def open_searcher(folder: Path, name: str, field_names: Iterable[str]) -> Any:
    storage, schema = FileStorage(str(folder), readonly=True), schema_of(field_names)
    readers = [
        reading.SegmentReader(storage, schema, segment, codec=_Codec())
        for segment in read_segments(folder, name)
    ] or [reading.EmptyReader(schema)]
    reader = reading.MultiReader(readers) if len(readers) > 1 else readers[0]
    # Under this weighting a term scores its weight in the document times its boost.
    return searching.Searcher(reader, weighting=scoring.Frequency())


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError(f"it asks to run {module}.{name}")


class _ContentsUnpickler(_DataUnpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module == W3Codec.__module__ and name in ("W3Codec", "W3Segment"):
            return type(name, (), {})  # It takes the attributes, and has no code.
        return super().find_class(module, name)


class _DataFile(StructFile):  # type: ignore[misc]
    file: IO[bytes]

    def read_pickle(self) -> Any:
        return _DataUnpickler(self.file).load()


class _TermsReader(W3TermsReader):  # type: ignore[misc]
    def term_info(self, field: str, term: bytes) -> Any:
        """Take all postings to be inline, as licet writes them. The other kind unpickles too."""
        packed = self._tindex.get(self._keycoder(field, term))
        if packed is None:
            raise reading.TermNotFound(term)
        _, total, count, _, _, most, first, last = W3TermInfo._struct.unpack_from(packed)
        info = W3TermInfo(total, count, None, 0, most, first, last)
        info.set_inlined(*_DataUnpickler(io.BytesIO(packed[W3TermInfo._struct.size :])).load())
        return info

    def close(self) -> None:
        self._tindex.close()


class _Codec(W3Codec):  # type: ignore[misc]
    def terms_reader(self, storage: Any, segment: Any) -> _TermsReader:
        path = Path(storage.folder, segment.make_filename(self.TERMS_EXT))
        return _TermsReader(self, _DataFile(path.open("rb")), path.stat().st_size, None)
