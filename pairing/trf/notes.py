"""What the reader has to tell the user about a file that it accepts."""

MAX_NOTES = 500


class Notes:
    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.repairs: list[str] = []
        self.short_results = False  # a 0-0 or ½-0 was seen, which the totals must confirm

    def warn(self, message: str, line: int | None = None) -> None:
        _add(self.warnings, message, line)

    def repair(self, message: str, line: int | None = None) -> None:
        _add(self.repairs, message, line)


def _add(notes: list[str], message: str, line: int | None) -> None:
    if len(notes) < MAX_NOTES:
        notes.append(message if line is None else f"Line {line}: {message}")
    elif len(notes) == MAX_NOTES:
        notes.append(f"There are more notes like these; only the first {MAX_NOTES} are listed.")
