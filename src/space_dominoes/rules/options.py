"""The rules that a table may choose, and the form in which they travel.

Each goes by its field's name in JSON, events and records. Links and the engine pack them into one number.
Whatever names no value for a rule, as older data does, means the rule sheet's.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, TypedDict, cast

from space_dominoes.rules.errors import SpaceDominoesError, quoted, whole_number

MIN_HAND_LIMIT, MAX_HAND_LIMIT = 8, 14
HAND_LIMIT_BITS = 0b1111


@dataclass(frozen=True, slots=True)
class Rules:
    """The options of a round. The defaults are the rule sheet's."""

    hand_limit: int = MAX_HAND_LIMIT
    """Nobody draws with this many cards in hand."""
    draw_by_choice: bool = True
    """If false, a player who has a link may not draw."""

    def __post_init__(self) -> None:
        limit = whole_number("hand_limit", self.hand_limit, MIN_HAND_LIMIT, MAX_HAND_LIMIT)
        object.__setattr__(self, "hand_limit", limit)
        for name in SWITCHES:
            if not isinstance(value := getattr(self, name), bool):
                raise SpaceDominoesError("not_a_switch", setting=name, value=quoted(value))


class Options(TypedDict):
    """`Rules` in JSON."""

    hand_limit: int
    draw_by_choice: bool


OPTIONS = tuple(field.name for field in fields(Rules))
SWITCHES = {name: (HAND_LIMIT_BITS + 1) << place for place, name in enumerate(OPTIONS[1:])}
"""The house rules, each with the bit that says that it is not as on the sheet. A new one goes last."""

STANDARD = Rules()


def options_of(rules: Rules) -> Options:
    return cast(Options, {name: getattr(rules, name) for name in OPTIONS})


def rules_in(named: Mapping[str, Any]) -> Rules:
    """The rules among any other named values."""
    return Rules(**{name: named[name] for name in OPTIONS if name in named})


def house_rules(rules: Rules) -> list[str]:
    """The switches that are not as on the sheet."""
    return [name for name in SWITCHES if getattr(rules, name) != getattr(STANDARD, name)]


def packed(rules: Rules) -> int:
    return rules.hand_limit + sum(SWITCHES[name] for name in house_rules(rules))


def unpacked(number: int) -> Rules:
    switched = {name: not getattr(STANDARD, name) for name, bit in SWITCHES.items() if number & bit}
    return rules_in({"hand_limit": number - sum(SWITCHES[name] for name in switched), **switched})
