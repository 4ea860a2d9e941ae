"""Points as people write them."""

from fractions import Fraction


def show_points(points: Fraction) -> str:
    """`2`, `2½`, `−½`, or a decimal where halves do not suffice."""
    sign = "−" if points < 0 else ""
    whole, part = divmod(abs(points), 1)
    if part == Fraction(1, 2):
        return f"{sign}{whole or ''}½"
    return sign + f"{float(abs(points)):.4f}".rstrip("0").rstrip(".")
