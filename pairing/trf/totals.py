"""Each player's stated total, held against their rounds."""

from collections import Counter
from fractions import Fraction

from pairing.errors import InputError
from pairing.history import Adjustment, Scoring
from pairing.points import show_points
from pairing.trf.games import SHORT_RESULTS, contradiction, describe_bye
from pairing.trf.notes import Notes
from pairing.trf.players import Row
from pairing.trf.records import thousandths
from pairing.trf.scoring import worth

_ROUNDING = 50  # thousandths: the column has one decimal


class Totals:
    """Compares in thousandths of a point."""

    def __init__(
        self, rows: dict[int, Row], paired: int, scoring: Scoring, adjustments: list[Adjustment]
    ) -> None:
        self.rows = rows
        self.paired = paired
        self.scoring = scoring
        self.worth = {code: int(points * 1000) for code, points in worth(scoring).items()}
        self.extra: Counter[int] = Counter()
        for adjustment in adjustments:
            self.extra[adjustment.entrant] += int(adjustment.points * 1000)
        self.stated = {text: thousandths(text) for text in {row.total for row in rows.values()}}

    def _sum(self, codes: str) -> int:
        return sum(map(self.worth.__getitem__, codes))

    def earned(self, row: Row) -> int:
        return self._sum(row.codes[: self.paired]) + self.extra.get(row.player.number, 0)

    def mismatches(self) -> list[Row]:
        doubtful = [row for row in self.rows.values() if self.stated[row.total] != self.earned(row)]
        if not doubtful:
            return []
        open_rounds = [row.codes.index("*") for row in self.rows.values() if "*" in row.codes]
        finished = min(open_rounds, default=self.paired)
        return [row for row in doubtful if not self._explained(row, finished)]

    def _explained(self, row: Row, finished: int) -> bool:
        """Programs differ on whether announced byes, open rounds and penalties count yet."""
        stated = self.stated[row.total]
        if stated is None:
            return not row.total
        codes = row.codes
        played, coming = codes[: self.paired], codes[self.paired :]
        views = (
            played,
            played + coming[:1].strip(),
            played + coming.replace(" ", ""),
            played.replace("?", "").replace(" ", ""),
            played[:finished],
            played[:finished] + played[finished:].replace("U", ""),
        )
        extras = (0, self.extra[row.player.number])
        return any(
            abs(self._sum(view) + extra - stated) <= _ROUNDING for view in views for extra in extras
        )

    def fill_byes(self, row: Row, notes: Notes) -> bool:
        """Explain a surplus by the fewest byes in the earliest unmarked rounds."""
        surplus = (self.stated[row.total] or 0) - self.earned(row)
        free = [index for index in range(self.paired) if not row.opponents[index]]
        unmarked = [index for mark in " -" for index in free if row.codes[index] == mark]
        full, half = (self.worth[code] - self.worth["Z"] for code in "FH")
        for count in range(1, len(unmarked) + 1):
            for fulls in range(count + 1):
                if surplus > 0 and fulls * full + (count - fulls) * half == surplus:
                    for place, index in enumerate(unmarked[:count]):
                        self._give(row, index, "F" if place < fulls else "H", notes)
                    return True
        return False

    def _give(self, row: Row, index: int, code: str, notes: Notes) -> None:
        like_a_win = code == "F" and self.scoring.allocated_bye is None
        if like_a_win and not any(other.codes[index] == "U" for other in self.rows.values()):
            code = "U"
        row.mark(index, code)
        notes.repair(
            f"{row} has a total of {row.total}, more than their games give, so their unmarked "
            f"round {index + 1} was read as {describe_bye(code)}.",
            row.player.line,
        )


def infer_scoring(rows: dict[int, Row], paired: int, notes: Notes) -> Scoring:
    """For a file that states no scoring: the usual one, unless another explains every total."""
    for win, draw, loss in ((2, 1, 0), (6, 2, 0), (4, 2, 0), (6, 4, 2), (6, 3, 0), (2, 0, 0)):
        for bye in (None, Fraction(draw, 2), Fraction(0), Fraction(1)):
            scoring = Scoring(
                Fraction(win, 2), Fraction(draw, 2), Fraction(loss, 2), Fraction(0), bye
            )
            totals = Totals(rows, paired, scoring, [])
            if totals.mismatches():
                continue
            values = ", ".join(show_points(worth(scoring)[code]) for code in "1=0")
            notes.repair(
                f"The file states no scoring. Its totals show {values} for a win, a draw and a "
                f"loss, and {show_points(worth(scoring)['U'])} for the allocated bye."
            )
            return scoring
    return Scoring()


def settle(totals: Totals, wrong: list[Row], notes: Notes, *, strict: bool) -> list[Adjustment]:
    """Repair or report the wrong totals. Returns the deductions that make up 0-0 and ½-0 games."""
    wrong = [row for row in wrong if not totals.fill_byes(row, notes)]
    deductions = _short_results(totals, set(wrong), notes)
    for row in wrong:
        earned = show_points(Fraction(totals.earned(row), 1000))
        message = f"{row} has a total of {row.total}, but their results add up to {earned}."
        if strict:
            raise InputError(message, row.player.line)
        notes.repair(f"{message} The results were kept.", row.player.line)
    return deductions


def _short_results(totals: Totals, wrong: set[Row], notes: Notes) -> list[Adjustment]:
    deductions = []
    rows = totals.rows
    for row in rows.values():
        for index, code in enumerate(row.codes):
            if code not in "0L":
                continue
            other = rows[row.opponents[index]]
            if code + other.codes[index] not in SHORT_RESULTS:
                continue
            if row in wrong or other in wrong or not row.total:
                raise contradiction(row, other, index)
            points = totals.scoring.loss - totals.scoring.draw
            deductions.append(Adjustment(row.player.number, points, index + 1))
            notes.warn(
                f"in round {index + 1}, {row} lost a game that nobody won. It is kept as a draw "
                f"with a penalty of {show_points(-points)}.",
                row.player.line,
            )
    return deductions
