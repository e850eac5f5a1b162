"""Refuses numbers that no game can mean, such as the nan that a division of arrays by zero leaves."""

from minegl.errors import BadValue

LARGEST = 1e300  # Sums and small multiples of such numbers are still finite.


def check_numbers(what: str, *numbers: float, most: float = LARGEST) -> None:
    """`what` starts the message, and `most` is the limit on either side of 0."""
    for number in numbers:
        if not abs(number) <= most:
            limit = "finite" if most == LARGEST else f"from {-most:,.0f} to {most:,.0f}"
            raise BadValue(f"{what} must be {limit}, not {number}")
