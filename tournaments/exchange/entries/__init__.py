"""Entry lists from spreadsheets, text files and pasted text."""

from .decoding import ENCODINGS
from .limits import MAX_BYTES
from .reader import DATE_ORDERS, read_entries
from .types import Choices, Column, Entry, EntryList, Field, Question, RowWarning

__all__ = [
    "DATE_ORDERS",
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
