"""Turn files into documents of sentences, and tables into rows."""

from licet.indexer.reading.corpus import FoundFile, Skipped, find_files, read_corpus, read_found
from licet.indexer.reading.documents import read_document, read_documents
from licet.indexer.reading.language import is_english, require_english
from licet.indexer.reading.limits import UnreadableFile, UnreadPagesWarning
from licet.indexer.reading.lines import read_lines
from licet.indexer.reading.reference import read_reference, reference_files
from licet.indexer.reading.sentences import split_text
from licet.indexer.reading.tables import Table, TableRow, is_table, parse_list, read_table

__all__ = [
    "FoundFile",
    "Skipped",
    "Table",
    "TableRow",
    "UnreadPagesWarning",
    "UnreadableFile",
    "find_files",
    "is_english",
    "is_table",
    "parse_list",
    "read_corpus",
    "read_document",
    "read_documents",
    "read_found",
    "read_lines",
    "read_reference",
    "read_table",
    "reference_files",
    "require_english",
    "split_text",
]
