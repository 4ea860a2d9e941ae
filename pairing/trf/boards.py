"""What a TRF leaves out: the order of the boards, and the table behind a round robin."""

from dataclasses import replace
from itertools import product

from pairing.history import Bye, ByeKind, Game, History, Round
from pairing.round_robin import RoundRobin


def swiss_boards(history: History) -> tuple[Round, ...]:
    """The rounds with their games in the order that C.04.2 art. 3.6 recommends."""
    numbers = {entrant.id: entrant.number for entrant in history.entrants}
    points = History(history.entrants).points()
    rounds = []
    for number, round_ in enumerate(history.rounds, 1):
        scores = dict(points)
        for bonus in history.adjustments:
            scores[bonus.entrant] += bonus.points if bonus.round < number else 0
        for each in history.accelerations:
            for entrant in each.entrants if each.first_round <= number <= each.last_round else ():
                scores[entrant] += each.points
        ranks = {entrant: (-float(score), numbers[entrant]) for entrant, score in scores.items()}
        games = sorted(round_.games, key=lambda game: _board_key(game, ranks))
        rounds.append(replace(round_, games=tuple(games)))
        earned = replace(history, rounds=(round_,), adjustments=()).points()
        points = {entrant: total + earned[entrant] for entrant, total in points.items()}
    return tuple(rounds)


def _board_key(game: Game, ranks: dict[int, tuple[float, int]]) -> tuple[float, float, int]:
    higher, lower = sorted((ranks[game.first], ranks[game.second]))
    return higher[0], lower[0], higher[1]


def berger_table(history: History, cycles: int, swap: bool) -> RoundRobin | None:
    """The Berger table that the rounds so far follow, if there is one. `swap` is tried first."""
    if len(history.entrants) < 2:
        return None
    places = {entrant.id: place for place, entrant in enumerate(history.entrants, 1)}
    for swapped, invert in product((swap, not swap), (False, True)):
        table = RoundRobin(len(places), cycles, swap=swapped, invert=invert)
        if len(history.rounds) <= table.round_count and all(
            _follows(round_, table, number, places)
            for number, round_ in enumerate(history.rounds, 1)
        ):
            return table
    return None


def _follows(round_: Round, table: RoundRobin, number: int, places: dict[int, int]) -> bool:
    due = {(each.first, each.second) for each in table.round(number)}
    return all(
        (places[game.first], places[game.second]) in due
        # Some programs give a forfeit no colours.
        or (
            game.result
            and not game.result.played
            and (places[game.second], places[game.first]) in due
        )
        for game in round_.games
    )


def whole_schedule(history: History, table: RoundRobin) -> tuple[Round, ...]:
    """The rounds so far in the table's board order, then the table's remaining rounds."""
    ids = [entrant.id for entrant in history.entrants]
    rounds = []
    for number in range(1, table.round_count + 1):
        due = [Game(ids[each.first - 1], ids[each.second - 1]) for each in table.round(number)]
        if number > len(history.rounds):
            resting = table.resting(number)
            rests = (Bye(ids[resting - 1], ByeKind.REST),) if resting else ()
            rounds.append(Round(tuple(due), rests))
            continue
        boards = {each: at for at, game in enumerate(due) for each in (game.first, game.second)}
        played = history.rounds[number - 1]
        games = sorted(played.games, key=lambda game: boards[game.first])
        rounds.append(replace(played, games=tuple(games)))
    return tuple(rounds)
