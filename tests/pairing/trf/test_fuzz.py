"""Damaged files are either read or refused in words; `FUZZ_RUNS` makes the search longer."""

import os
from random import Random

from pairing import trf
from pairing.errors import RuleError
from tests.pairing.trf.samples import POSITION, text

RECORDS = text(
    *("062 5", "092 Swiss", "132".ljust(91) + "26/04/18  26/04/19", "152 W", "172 FRA FIDON"),
    *("162  W 1.0    D 0.5", "192 FIDE_DUTCH_BAKU", "202 BH,SB", "240 H 003 0001", "XXZ 2"),
    *("250       1.0   1   3    1    2", "260 001 005 0001 0004", "299          -1.0  001 0001"),
    *("XXA    1  1.0  0.5", "XXP 1 2", "XXS W=1 BD=0.5", "BBU  1.0", "XXC rank", "FRA    1"),
)
PIECES = [
    *(bytes([each]) for each in b"0123456789  wb-+=UHFZWDL?./,\t\r\n\x00\xff\xc3"),
    *(each.encode() for each in ("½", "²", "٣", "ß", "İ", "\u2028", "9" * 30, " " * 10, "0000")),
]


def damaged(random):
    lines = (POSITION + RECORDS).encode().splitlines(keepends=True)
    data = bytearray(b"".join(lines[:9] + random.sample(lines[9:], random.randint(0, 8))))
    for _ in range(random.choice((1, 1, 2, 3, 8))):
        at, piece = random.randrange(len(data) + 1), random.choice(PIECES)
        at = random.choice((at, max(data.find(b"\n", at) - random.randint(1, 20), 0)))
        span = random.choice((len(piece), len(piece), len(piece), 0, random.randint(0, 120)))
        data[at : at + span] = piece
    return bytes(data)


def games_by_number(report):
    numbers = {entrant.id: entrant.number for entrant in report.history.entrants}
    return [
        {(numbers[game.first], numbers[game.second], game.result) for game in round_.games}
        for round_ in report.history.rounds
    ]


def test_a_damaged_file_is_read_whole_or_refused():
    random, runs, accepted = Random(1), int(os.environ.get("FUZZ_RUNS", "2000")), 0
    for _ in range(runs):
        data = damaged(random)
        try:
            report = trf.read(data)
        except RuleError:
            continue
        accepted += 1
        ids = sorted(entrant.id for entrant in report.history.entrants)
        for round_ in report.history.rounds:
            seated = [each for game in round_.games for each in (game.first, game.second)]
            assert sorted(seated + [bye.entrant for bye in round_.byes]) == ids, data
        again = trf.read(trf.write(report))
        assert games_by_number(again) == games_by_number(report), data
    assert runs / 10 < accepted < runs * 9 / 10
