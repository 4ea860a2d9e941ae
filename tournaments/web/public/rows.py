"""A round's table rows. Names are built here, as a template takes long over a thousand."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from html import escape

from django.utils.safestring import SafeString

from pairing.points import show_points
from tournaments.queries.pairings import Board, Person, Seat
from tournaments.web.public.links import Pattern


def name_html(person: Person, link: Pattern | None) -> SafeString:
    name = escape(person.name)
    if link and not person.reserve:
        name = f'<a href="{link[0]}{person.id}{link[1]}">{name}</a>'
    return SafeString(f"<small>{escape(person.title)}</small> {name}" if person.title else name)


def board_rows(
    boards: Iterable[Board], link: Pattern | None, points: Mapping[int, Fraction]
) -> list[tuple[Board, SafeString, SafeString]]:
    """Each board with its two sides: the name, the rating and, if given, the points."""
    shown = {total: f" <b>{show_points(total)}</b>" for total in set(points.values())}

    def side(person: Person) -> SafeString:
        facts = f"{person.rating or ''}{shown[points[person.id]] if person.id in points else ''}"
        return SafeString(name_html(person, link) + (f" <span>{facts}</span>" if facts else ""))

    return [(board, side(board.first), side(board.second)) for board in boards]


def name_rows(seats: Iterable[Seat], link: Pattern | None) -> list[tuple[Seat, str, str]]:
    return [
        (seat, name_html(seat.person, link), seat.opponent.name if seat.opponent else "")
        for seat in seats
    ]


def bye_rows(seats: Iterable[Seat], link: Pattern | None) -> list[tuple[Seat, SafeString]]:
    return [(seat, name_html(seat.person, link)) for seat in seats]
