"""Seeds as people give them, and the numbers that generators get."""

import hashlib
import re
import secrets

from minegl.errors import BadValue, whole_number

_LOWEST, _HIGHEST = -(2**63), 2**64 - 1


def clean_seed(seed: int | str | None) -> int | str:
    """The seed as a world keeps it. "7" becomes 7, and None a random number of up to nine digits."""
    if seed is None:
        return secrets.randbelow(10**9)
    if isinstance(seed, str):
        number = re.fullmatch(r"\s*[+-]?[0-9]{1,100}\s*", seed)
        if not number:
            return seed
        seed = int(seed)
    if not _LOWEST <= whole_number(seed) <= _HIGHEST:
        raise BadValue(f"the seed {seed} does not fit in 64 bits; use a smaller number, or a text")
    return whole_number(seed)


def seed_number(seed: int | str) -> int:
    """The number that generators get: an integer seed itself, or 63 bits of a text's hash."""
    return _digest(seed) if isinstance(seed, str) else seed


def subseed(seed: int | str, purpose: str) -> int:
    """A 63-bit seed for one purpose, unrelated to those that the same seed gives for other purposes."""
    return _digest(f"{seed}/{purpose}")


def _digest(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, "little") >> 1
