"""Entry lists from spreadsheets, text files and pasted text."""

from .decoding import ENCODINGS
from .limits import MAX_BYTES
from .reader import read_entries
from .types import Choices, Column, Entry, EntryList, Field, Question, RowWarning

__all__ = [
    "ENCODINGS",
    "MAX_BYTES",
    "Choices",
    "Column",
    "Entry",
    "EntryList",
    "Field",
    "Question",
    "RowWarning",
    "read_entries",
]
