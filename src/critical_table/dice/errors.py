"""What can be wrong with an expression or with the faces given for it."""

from critical_table.errors import BadInput


class DiceError(BadInput):
    """Dice that cannot be read, rolled or worked out. `position` is an index into the text, or None."""

    def __init__(self, reason: str, position: int | None = None) -> None:
        super().__init__(reason if position is None else f"At position {position + 1}: {reason}")
        self.position = position


class MoreDice(DiceError):
    """Too few hand-rolled faces: `count` more dice, each showing one of `faces`, are needed next."""

    def __init__(self, faces: range, count: int) -> None:
        super().__init__(f"Too few dice were given: roll {count} more {die_name(faces)} and add the result.")
        self.faces = faces
        self.sides = len(faces)
        self.count = count

    def __reduce__(self) -> tuple[type["MoreDice"], tuple[range, int]]:
        return MoreDice, (self.faces, self.count)


def die_name(faces: range) -> str:
    """`d6`, or `dF` for a Fate die."""
    return "dF" if faces.start < 0 else f"d{len(faces)}"


def printable(text: str) -> str:
    """The text without the control characters that could steer a terminal, and just as long."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)
