"""Reasons in plain words, for players. `name` gives the name for an entrant's id."""

from collections.abc import Callable

from pairing.dutch.explain.checklist import ChecklistRow
from pairing.dutch.explain.reasons import BracketReasons, GameReasons, Reasons
from pairing.dutch.explain.verdict import Verdict
from pairing.dutch.impossible import listed

Name = Callable[[int], str]

# What is wrong with a choice that loses on each criterion.
CRITERIA = {
    "C1": "They have already played each other",
    "C2": "No one gets the bye after an earlier allocated bye or a win without playing",
    "C3": "Both must have the same colour in this round",
    "C4": "The other players could not all be paired",
    "C5": "The bye would go to a player with a higher score",
    "C6": "More players would have to move down to a lower score group",
    "C7": "A player with a higher score would have to move down",
    "C8": "More players, or players with higher scores, would move down from the next score group",
    "C9": "The bye would go to a player who has missed more games",
    "C10": "More leaders or their opponents would have one colour three times more than the other",
    "C11": "More leaders or their opponents would have one colour three times running",
    "C12": "More players would miss the colour that they are due",
    "C13": "More players would miss a colour that they are strongly due",
    "C14": "More players would move down for the second round running",
    "C15": "More players would face a higher score for the second round running",
    "C16": "More players would move down who also did so two rounds ago",
    "C17": "More players would face a higher score who also did so two rounds ago",
    "C18": "A player who moved down in the last round would move further down",
    "C19": "A player who faced a higher score in the last round would face a wider gap",
    "C20": "A player who moved down two rounds ago would move further down",
    "C21": "A player who faced a higher score two rounds ago would face a wider gap",
}
COLOUR_RULES = {
    "5.2.1": "No one is denied the colour that they are due",
    "5.2.2": "The stronger claim prevails",
    "5.2.3": "They swap the colours of the last time that they had different ones",
    "5.2.4": "The higher-ranked player gets the colour that they are due",
    "5.2.5": "Colours follow the lot drawn before round 1, alternating by pairing number",
}
_OBSTACLES = {
    "C1": "they have already played each other (C1)",
    "forbidden": "the arbiter keeps them apart",
    "C3": "both must have the same colour (C3)",
    "C12": "both are due the same colour, and the group as a whole is better paired this way",
    "C15": "that player already faced a higher score in the last round",
    "C17": "that player already faced a higher score two rounds ago",
    None: "the order was shifted so that the other players are paired as well as possible",
}
_PASSED_OVER = {
    "C2": "Not {}: no one gets it after an earlier allocated bye or a win without playing (C2).",
    "C4": "Not {}: the other players could not then all be paired (C4).",
    "C9": "Not {}: it goes to a player who has missed the fewest games (C9).",
    None: "Not {}: the other games would be worse by the rules, or come later in the fixed order.",
}
_CLAIMS = {"mild": "is due", "strong": "is strongly due", "absolute": "is absolutely due"}


def game_in_words(reasons: Reasons, white: int, black: int, name: Name) -> list[str]:
    """Why these two meet, and why with these colours."""
    game = next((g for g in reasons["games"] if {g["white"], g["black"]} == {white, black}), None)
    if game is None:
        return ["The rules do not give this game: it was set by hand or by another program."]
    rows = {row["entrant"]: row for row in reasons["players"] if row["entrant"] in (white, black)}
    higher, lower = rows[game["higher"]], rows[black if game["higher"] == white else white]
    found = _scores(reasons, game, higher, lower, name)
    found += [
        f"The score of {name(row['entrant'])} includes virtual points for acceleration; "
        f"the real one is {row['points']}."
        for row in (higher, lower)
        if row["points"] != row["score"]
    ]
    if game["exchanged"]:
        found.append(
            "Of the players left to pair, these two were in the same half. Players change halves "
            "when that pairs the group better (article 4.3)."
        )
    if game["first_in_line"] is not None:
        found.append(
            f"First in line for {name(game['higher'])} was {name(game['first_in_line'])}, "
            f"but {_OBSTACLES[game['obstacle']]}."
        )
    found += [_claim(rows[white], name), _claim(rows[black], name)]
    if game["white"] != white:
        return [
            *found,
            "The rules give the opposite colours: these were set by hand or by another program.",
        ]
    rule = game["colour_rule"]
    outcome = f"{name(white)} has White"
    if game["higher"] == black:
        outcome = f"{name(black)} has Black and {outcome}"
    return [*found, f"{COLOUR_RULES[rule]}, so {outcome} (article {rule})."]


def _scores(
    reasons: Reasons, game: GameReasons, higher: ChecklistRow, lower: ChecklistRow, name: Name
) -> list[str]:
    one, other = name(higher["entrant"]), name(lower["entrant"])
    bracket = reasons["brackets"][game["bracket"]]
    if higher["entrant"] in bracket["residents"]:
        places = [bracket["residents"].index(row["entrant"]) + 1 for row in (higher, lower)]
        return [
            f"{one} and {other} both have a score of {bracket['score']}. By pairing number they "
            f"are {places[0]} and {places[1]} of the {len(bracket['residents'])} players on it.",
            "Within a score group, the top half meets the bottom half in order.",
        ]
    home = next(each for each in reasons["brackets"] if higher["entrant"] in each["residents"])
    return [
        f"{one} has a score of {higher['score']} and {other} of {lower['score']}.",
        f"{one} moved down because {_why_floats(home)}.",
        "A player who moves down meets the highest-ranked suitable player of the lower group.",
    ]


def _why_floats(bracket: BracketReasons) -> str:
    size, score = len(bracket["residents"]) + len(bracket["moved_down"]), bracket["score"]
    if size == 1:
        return f"no one else has a score of {score}"
    if len(bracket["downfloaters"]) == 1:
        return f"the group on {score} had an odd number of players to pair ({size})"
    return f"no legal round pairs all {size} players of the group on {score} within it"


def _claim(row: ChecklistRow, name: Name) -> str:
    if row["wants"] is None:
        return f"{name(row['entrant'])} has not played yet and is due neither colour."
    claim = f"{_CLAIMS[row['strength']]} {row['wants'].title()}"
    return f"{name(row['entrant'])} has had {' '.join(row['colours'])} and {claim}."


def bye_in_words(reasons: Reasons, entrant: int, name: Name) -> list[str]:
    """Why this entrant has the allocated bye."""
    bye = reasons["bye"]
    if bye is None or bye["entrant"] != entrant:
        return ["The rules do not give this bye: it was set by hand or by another program."]
    score = next(row["score"] for row in reasons["players"] if row["entrant"] == entrant)
    found = [
        f"With {len(reasons['players'])} players to pair, one has the bye.",
        f"{name(entrant)} has a score of {score}, the lowest on which it can be given (C5).",
    ]
    if not bye["passed_over"]:
        found.append("No one in this round ranks lower.")
    for criterion, sentence in _PASSED_OVER.items():
        if others := [p["entrant"] for p in bye["passed_over"] if p["criterion"] == criterion]:
            found.append(sentence.format(listed(others, name, "or")))
    return found


def verdict_in_words(verdict: Verdict, name: Name) -> list[str]:
    """The answer of `why_not`."""
    criterion, other = verdict["criterion"], verdict["other"]
    choice = f"the bye for {name(verdict['one'])}"
    if other is not None:
        choice = f"{name(verdict['one'])} against {name(other)}"
    plain = {
        "paired": f"The rules do give {choice}.",
        "absent": f"The rules cannot give {choice}: they pair only those who play this round.",
        "forbidden": f"The rules cannot give {choice}: the arbiter keeps them apart.",
        "order": f"With {choice}, the pairing ties with this one on every criterion, but it comes "
        "later in the fixed order in which pairings are tried (article 4).",
    }
    found = [plain.get(criterion) or f"The choice of {choice} loses on criterion {criterion}."]
    if criterion in CRITERIA:
        found.append(f"{CRITERIA[criterion]}.")
    if verdict["bracket"] is not None:
        found.append(f"This is decided in the score group on {verdict['bracket']}.")
    if pairs := verdict["instead"]:
        games = listed(range(len(pairs)), lambda n: " – ".join(map(name, pairs[n])))
        found.append(f"That group would at best have {games}.")
    if verdict["floating"]:
        found.append(f"It would leave {listed(verdict['floating'], name)} unpaired in that group.")
    return found
