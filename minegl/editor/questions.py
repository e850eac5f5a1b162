"""What the editor asks its user: a text, perhaps some fields to fill in, and a button for each answer."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from minegl import MineglError

Action: TypeAlias = Callable[[], object]


def nothing() -> None:
    """The action of a Cancel button."""


@dataclass
class Checkbox:
    label: str
    checked: bool = False


@dataclass
class Field:
    label: str
    text: str = ""
    hint: str = ""
    """It is shown while the field is empty."""
    choices: Sequence[str] = ()
    """If there are any, the text is one of them."""

    def number(self) -> int:
        try:
            return int(self.text)
        except ValueError:
            raise MineglError(f"{self.label} must be a whole number, not {self.text!r:.40}") from None


@dataclass(kw_only=True)
class PathField(Field):
    folder: Path
    """A relative path starts here."""
    kind: Literal["open", "save", "folder"]
    """Which of the system's dialogs browses for it."""

    def path(self) -> Path:
        # Windows puts quotes round a path that is copied from its file manager.
        if not (name := self.text.strip().strip('"')):
            raise MineglError(f"{self.label} is empty; type a name, or browse for one")
        return self.folder / os.path.expanduser(name)  # noqa: PTH111 (Path's raises for a name such as ~old.)


@dataclass
class Question:
    text: str
    answers: Mapping[str, Action]
    """By the button's label. Enter gives the first and Escape the last, so neither may lose unsaved work."""
    fields: Sequence[Field | Checkbox] = ()
    problem: str = ""
    """Why the last answer did not work."""
    has_just_failed: bool = False
