"""Why a round cannot be completed (C.04.3 art. 1.9.3), which is for the arbiter to resolve."""

from collections.abc import Callable

from pairing.dutch.field import Field
from pairing.errors import RuleError
from pairing.matching import Matching, members
from pairing.matching.bitset import around, components

MOST_NAMED = 12  # in one list of the message; the data has them all
MOST_EXPLAINED = 50


class NoLegalRoundError(RuleError):
    """No pairing of the round keeps to C1, C2 and C3. Entrants are given by id.

    One or more of `entrants` would always be left over. They fall into `groups` of odd size, each
    of which needs an opponent from outside, and only those in `shared_opponents` can be one.
    `obstacles` tells, for the first fifty, whom they have `met`, are `forbidden` to meet or
    cannot meet for their `colour`. If all that is missing is someone to take the bye,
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
                f"The bye would have to go to {_listed(self.bye_barred, name, 'or')}, but no one "
                "gets it after an earlier allocated bye or a win without playing (C2).",
            ]
        for group in self.groups[:MOST_NAMED]:
            found.append(self._about_group(group, name))
        if self.shared_opponents:
            found.append(
                f"That leaves {len(self.groups)} players in need of an opponent, and only "
                f"{_listed(self.shared_opponents, name)} to meet them."
            )
        for entrant in self.entrants[:MOST_NAMED]:
            found += self._about_entrant(entrant, name)
        return found

    def _about_group(self, group: list[int], name: Callable[[int], str]) -> str:
        shared = (
            f" but {_listed(self.shared_opponents, name, 'or')}" if self.shared_opponents else ""
        )
        if len(group) == 1:
            return f"There is no opponent for {name(group[0])}{shared}."
        return f"Outside their own group of {len(group)}, {_listed(group, name)} can meet no one{shared}."

    def _about_entrant(self, entrant: int, name: Callable[[int], str]) -> list[str]:
        wording = {
            "met": "has already played {} (C1)",
            "forbidden": "is kept apart from {} by the arbiter",
            "colour": "must have the same colour as {} (C3)",
        }
        reasons = [
            wording[kind].format(_listed(others, name))
            for kind, others in self.obstacles[entrant].items()
            if others
        ]
        return [f"Player {name(entrant)} {'; '.join(reasons)}."] if reasons else []


def _listed(entrants: list[int], name: Callable[[int], str], word: str = "and") -> str:
    names = [name(entrant) for entrant in entrants[:MOST_NAMED]]
    if len(entrants) > MOST_NAMED:
        names.append(f"{len(entrants) - MOST_NAMED} more")
    return f"{', '.join(names[:-1])} {word} {names[-1]}" if len(names) > 1 else names[0]


def no_legal_round(field: Field) -> NoLegalRoundError:
    """Finds the obstruction that every graph without a perfect matching has (Tutte's theorem)."""
    matching = Matching(field.opponents, field.everyone)
    stranded = matching.spare()
    groups = sorted(components(field.opponents, stranded), key=int.bit_count)
    ranks = [rank for group in groups for rank in members(group)]
    only_the_bye = matching.unmatched.bit_count() == 1
    return NoLegalRoundError(
        field.round_number,
        groups=[field.ids(group) for group in groups],
        shared_opponents=field.ids(around(field.opponents, stranded) & ~stranded),
        obstacles={
            field.players[rank].id: obstacles(field, rank) for rank in ranks[:MOST_EXPLAINED]
        },
        bye_barred=field.ids(stranded) if only_the_bye else [],
        numbers={player.id: player.number for player in field.players},
    )


def obstacles(field: Field, rank: int) -> dict[str, list[int]]:
    """Whom this player cannot meet, each under the first reason that applies."""
    barred = field.everyone & ~field.opponents[rank] & ~(1 << rank)
    met = field.among(field.players[rank].met)
    forbidden = 0
    for group in field.forbidden_groups:
        if group >> rank & 1:
            forbidden |= group & barred & ~met
    return {
        "met": field.ids(met),
        "forbidden": field.ids(forbidden),
        "colour": field.ids(barred & ~met & ~forbidden),
    }
