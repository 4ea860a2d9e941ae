"""The Dutch system exactly as the Handbook words it: list every candidate, keep the first best.

It shares no code with the engine, and is only fit for a dozen players.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from pairing.history import ByeKind, Colour, Pair, Pairing, Result

W, B = 1, -1


@dataclass(eq=False)
class Person:
    id: int
    number: int
    score: Fraction = Fraction(0)
    colours: list = field(default_factory=list)
    met: set = field(default_factory=set)
    floats: list = field(default_factory=lambda: [None, None])
    no_bye: bool = False
    arrived: bool = False
    top: bool = False

    @property
    def rank(self):
        return -self.score, self.number

    @property
    def preference(self):
        """(colour, strength), where 3 is absolute and 1 is mild."""
        difference = sum(self.colours)
        if not self.colours:
            return 0, 0
        if abs(difference) >= 2:
            return (B if difference > 0 else W), 3
        if self.colours[-2:] in ([W, W], [B, B]):
            return -self.colours[-1], 3
        return (-difference, 2) if difference else (-self.colours[-1], 1)


def pairing_scores(history):
    scores, number = history.points(), len(history.rounds) + 1
    for each in history.accelerations:
        if each.first_round <= number <= each.last_round:
            for entrant in each.entrants:
                scores[entrant] += each.points
    return scores


def read_people(history):
    people = {each.id: Person(each.id, each.number) for each in history.entrants}
    scoring = history.scoring
    for index, round_ in enumerate(history.rounds):
        scores = pairing_scores(history.after(index))
        unplayed, floats = dict.fromkeys(people, scoring.absence), {}
        for game in round_.games:
            result = Result.DRAW if game.adjourned else game.result
            sides = (game.first, game.second, W), (game.second, game.first, B)
            for (own, other, colour), points in zip(sides, scoring.for_result(result), strict=True):
                people[own].arrived, unplayed[own] = True, points
                if result.played:
                    del unplayed[own]
                    people[own].colours.append(colour)
                    people[own].met.add(other)
                    if scores[own] != scores[other]:
                        floats[own] = "down" if scores[own] > scores[other] else "up"
        unplayed |= {bye.entrant: scoring.for_bye(bye.kind) for bye in round_.byes}
        allocated = {bye.entrant for bye in round_.byes if bye.kind == ByeKind.ALLOCATED}
        for own, points in unplayed.items():
            people[own].arrived |= own in allocated
            people[own].no_bye |= own in allocated or points >= scoring.win
            floats[own] = "down" if own in allocated or points > scoring.loss else None
        for person in people.values():
            person.floats.append(floats.get(person.id))
    return people


class Handbook:
    def __init__(self, history, playing):
        self.history, self.round = history, len(history.rounds) + 1
        people, scores, points = read_people(history), pairing_scores(history), history.points()
        half = history.scoring.win * len(history.rounds) / 2
        for person in people.values():
            person.score = scores[person.id]
            person.top = self.round == history.planned_rounds and points[person.id] > half
        self.numbered = sorted(p.number for p in people.values() if p.arrived or p.id in playing)
        self.people = sorted((people[each] for each in playing), key=lambda p: p.rank)
        self.bye_scores = cache(self._bye_scores)
        self.may_meet = cache(self._may_meet)
        self.next_bracket = cache(self._next_bracket)
        self.lowest = self.bye_scores(frozenset(self.people))

    def _may_meet(self, a, b):
        groups = [each.entrants for each in self.history.prohibitions if each.covers(self.round)]
        if b.id in a.met or any({a.id, b.id} <= group for group in groups):
            return False
        return a.top or b.top or a.preference != b.preference or a.preference[1] < 3

    def _bye_scores(self, people):
        """The lowest score of the bye in a complete pairing, as a list; () if there is none."""
        if len(people) < 2:
            return tuple(p.score for p in people if not p.no_bye) if people else (0,)
        if len(people) % 2:
            found = [p.score for p in people if not p.no_bye and self.bye_scores(people - {p})]
            return tuple(sorted(found)[:1])
        first = min(people, key=lambda p: p.number)
        others = (p for p in people - {first} if self.may_meet(first, p))
        return (0,) if any(self.bye_scores(people - {first, p}) for p in others) else ()

    def colour(self, a, b):
        """The colour of a, who ranks above b."""
        (wish_a, force_a), (wish_b, force_b) = a.preference, b.preference
        if wish_a != wish_b:
            return wish_a or -wish_b
        if force_a != force_b:
            return wish_a if force_a > force_b else -wish_b
        if force_a == 3 and abs(sum(a.colours)) != abs(sum(b.colours)):
            return wish_a if abs(sum(a.colours)) > abs(sum(b.colours)) else -wish_b
        for back in range(1, min(len(a.colours), len(b.colours)) + 1):
            if a.colours[-back] != b.colours[-back]:
                return -a.colours[-back]
        initial = W if self.history.initial_colour == Colour.WHITE else B
        return wish_a or (initial if self.numbered.index(a.number) % 2 == 0 else -initial)

    def homogeneous(self, people, count):
        s1, s2 = range(count), range(count, len(people))
        exchanges = [
            (out, into)
            for size in range(count + 1)
            for out in combinations(s1, size)
            for into in combinations(s2, size)
        ]
        exchanges.sort(
            key=lambda e: (len(e[0]), sum(e[1]) - sum(e[0]), [-n for n in e[0][::-1]], e[1])
        )
        for out, into in exchanges:
            upper = [people[n] for n in sorted({*s1, *into} - {*out})]
            lower = [people[n] for n in sorted({*s2, *out} - {*into})]
            for order in permutations(lower, count):
                pairs = list(zip(upper, order, strict=True))
                if all(a.rank < b.rank and self.may_meet(a, b) for a, b in pairs):
                    yield pairs

    def candidates(self, mdps, residents, lower):
        """Those with the most pairs that C1 to C5 allow, in order: (pairs, downfloaters)."""
        for count in range((len(mdps) + len(residents)) // 2, -1, -1):
            found = []
            for m1 in range(min(count, len(mdps)), max(0, 2 * count - len(residents)) - 1, -1):
                for s1 in combinations(mdps, m1):
                    for order in permutations(residents, m1):
                        first = list(zip(s1, order, strict=True))
                        if not all(self.may_meet(a, b) for a, b in first):
                            continue
                        remainder = [p for p in residents if p not in order]
                        for pairs in self.homogeneous(remainder, count - m1):
                            paired = {p for pair in first + pairs for p in pair}
                            down = tuple(p for p in (*mdps, *residents) if p not in paired)
                            if self.bye_scores(frozenset(down + lower)) == self.lowest:
                                found.append((first + pairs, down))
            if found:
                return found
        raise AssertionError("the bracket above broke C4")

    def _next_bracket(self, down, lower):
        residents = tuple(p for p in lower if p.score == lower[0].score)
        options = self.candidates(down, residents, lower[len(residents) :]) if lower else [([], [])]
        return min((len(left), [p.score for p in left]) for _, left in options)

    def quality(self, pairs, down, mdps, score, lower):
        seats = [
            (p, colour, a.top or b.top)
            for a, b in pairs
            for p, colour in ((a, self.colour(a, b)), (b, -self.colour(a, b)))
        ]
        denied = [p for p, colour, _ in seats if p.preference[0] == -colour]
        takes_bye = len(self.people) % 2 and len(down) == 1 and score <= self.lowest[0]
        found = {
            "C6": len(down),
            "C7": [p.score for p in down],
            "C8": self.next_bracket(down, lower),
            "C9": self.round - 1 - len(down[0].colours) if takes_bye else 0,
            "C10": sum(top and abs(sum(p.colours) + colour) > 2 for p, colour, top in seats),
            "C11": sum(top and p.colours[-2:] == [colour] * 2 for p, colour, top in seats),
            "C12": len(denied),
            "C13": sum(p.preference[1] > 1 for p in denied),
        }
        again = [[p for p in down if p.floats[-ago] == "down"] for ago in (1, 2)]
        up = [
            [a.score - b.score for a, b in pairs if a in mdps and b.floats[-ago] == "up"]
            for ago in (1, 2)
        ]
        for ago in 0, 1:
            found[f"C{14 + 2 * ago}"] = sum(p not in mdps for p in again[ago])
            found[f"C{15 + 2 * ago}"] = len(up[ago])
        for ago in 0, 1:
            found[f"C{18 + 2 * ago}"] = [p.score for p in again[ago] if p in mdps]
            found[f"C{19 + 2 * ago}"] = sorted(up[ago], reverse=True)
        return found

    def brackets(self):
        """For each bracket: its candidates in order, as (quality, pairs), and the best of them."""
        mdps, lower = (), tuple(self.people)
        while lower:
            score = lower[0].score
            residents = tuple(p for p in lower if p.score == score)
            lower = lower[len(residents) :]
            judged = [
                (self.quality(pairs, down, mdps, score, lower), pairs, down)
                for pairs, down in self.candidates(mdps, residents, lower)
            ]
            best = min(judged, key=lambda each: list(each[0].values()))
            mdps = best[2]
            yield judged, best

    def pairing(self):
        if not self.lowest:
            return None
        best = [best for _, best in self.brackets()]
        pairs = [pair for _, pairs, _ in best for pair in pairs]
        pairs.sort(key=lambda p: (-p[0].score, -p[0].score - p[1].score, p[0].number))
        seated = [
            Pair(a.id, b.id) if self.colour(a, b) == W else Pair(b.id, a.id) for a, b in pairs
        ]
        return Pairing(tuple(seated), best[-1][2][0].id if len(self.people) % 2 else None)
