"""Player lines whose columns have slipped: names padded by byte, or too long."""

from pairing.errors import InputError
from pairing.trf.notes import Notes
from pairing.trf.players import cells_line_up, lines_up
from pairing.trf.report import FIRST_CELL, NAME_END
from pairing.trf.text import is_number


def realign(text: str, line: int, notes: Notes) -> tuple[str, str]:
    """The name, and the line as it would be had the name taken exactly its 33 columns."""
    name = text[14 : NAME_END + 1]
    if text[FIRST_CELL:].strip() and cells_line_up(text):
        return name, text
    by_bytes = len(name) - len(name.encode())
    for shift in (by_bytes, *sorted(range(-24, 61), key=abs)):
        end = max(NAME_END + shift, 14)
        moved = text[:14].ljust(NAME_END) + text[end:]
        if not lines_up(moved):
            continue
        if shift != by_bytes:
            notes.repair(f"the columns are {abs(shift)} out of place and were lined up.", line)
            if text[47] + text[52] == "  " and is_number(text[48:52]):  # the slip comes later
                return name, text[:79] + moved[79:]
        return text[14:end], moved
    if not cells_line_up(text):
        raise InputError(
            "the columns do not line up. The points belong in columns 81 to 84, and each round "
            "takes 10 columns from column 92, as in '  12 w 1'.",
            line,
        )
    if by_bytes and text[NAME_END + by_bytes + 1 : NAME_END + by_bytes + 5].isdigit():
        return text[14 : NAME_END + by_bytes], text[:14].ljust(NAME_END) + text[
            NAME_END + by_bytes :
        ]
    return name, text
