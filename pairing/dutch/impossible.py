"""Why a round cannot be completed (C.04.3 art. 1.9.3), which is for the arbiter to resolve."""

from collections.abc import Callable, Sequence

from pairing.dutch.field import Field
from pairing.errors import RuleError
from pairing.matching.bitset import around, components, members
from pairing.matching.cardinality import Matching

MOST_NAMED = 12  # in one list of the message; the data has them all
MOST_EXPLAINED = 50


class NoLegalRoundError(RuleError):
    """No pairing of the round keeps to C1, C2 and C3. Entrants are given by id.

    One or more of `entrants` would always be left over. They fall into `groups` of odd size, each
    of which needs an opponent from outside, and only those in `shared_opponents` can be one.
    `obstacles` tells, for the first fifty, whom they cannot meet under "C1", "forbidden" and
    "C3". If all that is missing is someone to take the bye,
    `bye_barred` lists those who would have to.
    """

    def __init__(
        self,
        round_number: int,
        groups: list[list[int]],
        shared_opponents: list[int],
        obstacles: dict[int, dict[str, list[int]]],
        bye_barred: list[int],
        numbers: dict[int, int],
    ) -> None:
        super().__init__(round_number, groups, shared_opponents, obstacles, bye_barred, numbers)
        self.round_number = round_number
        self.groups = groups
        self.entrants = [entrant for group in groups for entrant in group]
        self.shared_opponents = shared_opponents
        self.obstacles = obstacles
        self.bye_barred = bye_barred
        self._numbers = numbers

    def __str__(self) -> str:
        return " ".join(self.sentences(lambda entrant: f"no. {self._numbers[entrant]}"))

    def sentences(self, name: Callable[[int], str]) -> list[str]:
        """The explanation in words, with `name` giving each entrant's name."""
        found = [f"Round {self.round_number} has no legal pairing."]
        if self.bye_barred:
            return [
                *found,
                f"The bye would have to go to {listed(self.bye_barred, name, 'or')}, but no one "
                "gets it after an earlier allocated bye or a win without playing (C2).",
            ]
        outside = self.shared_opponents
        shared = f" other than {listed(outside, name)}" if outside else ""
        if alone := [group[0] for group in self.groups if len(group) == 1]:
            found.append(f"There is no opponent for {listed(alone, name, 'or')}{shared}.")
        found += [
            f"The odd-sized group of {listed(group, name)} has no opponent outside it{shared}."
            for group in self.groups[len(alone) :][:MOST_NAMED]
        ]
        if outside:
            needs = f"{len(self.groups)} players in need of an opponent"
            found.append(f"That leaves {needs}, and only {len(outside)} to meet them.")
        for entrant in self.entrants[:MOST_NAMED]:
            found += self._about_entrant(entrant, name)
        return found

    def _about_entrant(self, entrant: int, name: Callable[[int], str]) -> list[str]:
        wording = {
            "C1": "has already played {} (C1)",
            "forbidden": "is kept apart from {} by the arbiter",
            "C3": "must have the same colour as {} (C3)",
        }
        reasons = [
            wording[kind].format(listed(others, name))
            for kind, others in self.obstacles[entrant].items()
            if others
        ]
        return [f"Player {name(entrant)} {'; '.join(reasons)}."] if reasons else []


def listed(entrants: Sequence[int], name: Callable[[int], str], word: str = "and") -> str:
    names = [name(entrant) for entrant in entrants[:MOST_NAMED]]
    if len(entrants) > MOST_NAMED:
        names.append(f"{len(entrants) - MOST_NAMED} more")
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else names[0]


def no_legal_round(field: Field, round_number: int) -> NoLegalRoundError:
    """Finds the obstruction that every graph without a perfect matching has (Tutte's theorem)."""
    matching = Matching(field.opponents, field.everyone)
    stranded = matching.spare()
    groups = sorted(components(field.opponents, stranded), key=int.bit_count)
    ranks = [rank for group in groups for rank in members(group)]
    only_the_bye = matching.unmatched.bit_count() == 1
    return NoLegalRoundError(
        round_number,
        groups=[field.ids(group) for group in groups],
        shared_opponents=field.ids(around(field.opponents, stranded) & ~stranded),
        obstacles={
            field.players[rank].id: _obstacles(field, rank) for rank in ranks[:MOST_EXPLAINED]
        },
        bye_barred=field.ids(stranded) if only_the_bye else [],
        numbers={player.id: player.number for player in field.players},
    )


def _obstacles(field: Field, rank: int) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {"C1": [], "forbidden": [], "C3": []}
    for other in members(field.everyone & ~field.opponents[rank] & ~(1 << rank)):
        found[field.barred_by(rank, other)].append(field.players[other].id)
    return found
