"""Categories of players, for filtered tables and for prizes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Profile:
    age: int | None = None  # reached in the year of play, as FIDE's age groups count it
    sex: str = ""
    rating: int | None = None
    club: str = ""
    federation: str = ""


@dataclass(frozen=True, slots=True)
class Category:
    """Every limit that is set must hold, and limits are inclusive."""

    min_age: int | None = None
    max_age: int | None = None
    sex: str = ""
    min_rating: int | None = None
    max_rating: int | None = None
    club: str = ""
    federation: str = ""

    def admits(self, profile: Profile) -> bool:
        """An unknown age is in no age group. The unrated are below every rating."""
        return (
            _within(profile.age, self.min_age, self.max_age)
            and _within(profile.rating or 0, self.min_rating, self.max_rating)
            and _matches(profile.sex, self.sex)
            and _matches(profile.club, self.club)
            and _matches(profile.federation, self.federation)
        )


def _within(value: int | None, least: int | None, most: int | None) -> bool:
    if value is None:
        return least is None and most is None
    return (least is None or value >= least) and (most is None or value <= most)


def _matches(value: str, wanted: str) -> bool:
    return not wanted or value.casefold().split() == wanted.casefold().split()
