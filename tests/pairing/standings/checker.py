"""Gacrux, FIDE's tie-break checker, called in this process."""

from fractions import Fraction

from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json

from pairing.standings import Standings

COMMON = """DE SB/C1 DE SB SB/C2 SB/M1 WIN WON BPG BWG PS PS/C1 PS/C2 REP STD KS KS/L+1 KS/L-2
    ARO ARO/C1 ARO/C2 ARO/M1 ARO/M2 TPR PTP APRO APPO RTNG/R RTNG TPN/R TPN"""
BUCHHOLZ = "BH/C1 BH BH/C2 BH/M1 BH/M2 BH/P BH/C1/P SB/P SB/C1/P AOB"
FORE = "DE/P FB FB/C1 FB/C2 FB/M1 FB/M2 FB/P BH/F AOB/F"  # apart: in Gacrux, FB spoils later sums
ROUND_ROBIN = COMMON.split()
SWISS = f"{COMMON} {BUCHHOLZ}".split(), FORE.split()


def parse(text):
    parser = trf2json()
    parser.parse_file(text, 0)
    tournament = parser.get_tournament(1)
    tournament["tournamentInfo"]["startDate"] = "2026-03-01"  # it picks its rules by date
    return tournament


def compute(tournament, codes, *, round_robin=False, unrated_rating=None, after=None):
    """By pairing number: the rank, and the points followed by the figures."""
    options = {
        "pre_determined" if round_robin else "swiss": True,
        "tiebreak": ["PTS", *codes],
        "unrated": unrated_rating,
        "check": False,
    }
    checker = tiebreak(tournament, -1 if after is None else after, options)
    competitors = checker.compute_tiebreaks(tournament, options)["competitors"]
    return {each["cid"]: (each["rank"], each["tiebreakScore"]) for each in competitors}


def differences(tournament, history, codes, **options):
    """Where our table departs from Gacrux's, as (pairing number, what, ours, theirs)."""
    expected = compute(tournament, codes, **options)
    table = Standings(history, codes, **options)
    found = []
    for entrant in history.entrants:
        row, (rank, figures) = table.by_entrant[entrant.id], expected[entrant.number]
        ours = [row.rank, row.points, *row.figures]
        for what, our, their in zip(["rank", "PTS", *codes], ours, [rank, *figures], strict=True):
            if our != their and not _rounded(what, our, their):
                found.append((entrant.number, what, our, their))
    return found


def _rounded(code, ours, theirs):
    """Gacrux rounds AOB, which the rules do not."""
    if not code.startswith("AOB") or None in (ours, theirs):
        return False
    return abs(ours - Fraction(theirs)) <= Fraction(1, 200)
