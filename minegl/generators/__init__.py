"""Tools for writing a generator. Each gives the same cells for any rectangle, on every machine."""

from typing import TYPE_CHECKING

from minegl.lazy import lazy_names

if TYPE_CHECKING:
    from minegl.generators.fields import chance, noise, veins
    from minegl.generators.stamps import Picture, overlap, scatter, stamp

    __all__ = ["Picture", "chance", "noise", "overlap", "scatter", "stamp", "veins"]
else:
    __all__, __getattr__, __dir__ = lazy_names(
        __name__,
        {"fields": ["chance", "noise", "veins"], "stamps": ["Picture", "overlap", "scatter", "stamp"]},
    )
