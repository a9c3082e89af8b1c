"""What the host of a table chooses. A new term is one field here, and its words under `terms.NAME`."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from space_dominoes.rules.board import MAX_PLAYERS, MIN_PLAYERS
from space_dominoes.rules.match import DEFAULT_TARGET, MAX_ROUNDS, MAX_TARGET, Match
from space_dominoes.rules.options import MAX_HAND_LIMIT, MIN_HAND_LIMIT, SWITCHES, Rules, rules_in

_ANY_TABLE = range(MIN_PLAYERS, MAX_PLAYERS + 1)


def _form(*choices: int | None, players: range = _ANY_TABLE, friends_only: bool = False) -> dict[str, Any]:
    """The choices that a form shows, with the usual one first, and where that one is usual.

    At a table of another size than `players`, the term is usually not set.
    """
    return {"choices": choices, "players": tuple(players), "friends_only": friends_only}


def _offer(low: int, high: int, *choices: int | None, **where: Any) -> Meta:
    return Meta(ge=low, le=high, extra=_form(*choices, **where))


_HAND_LIMITS = range(MAX_HAND_LIMIT, MIN_HAND_LIMIT - 1, -1)


class Terms(Struct, frozen=True, kw_only=True):
    target: (
        Annotated[int, _offer(1, MAX_TARGET, DEFAULT_TARGET, 25, 100, 200, players=range(2, 3))] | None
    ) = None
    rounds: Annotated[int, _offer(1, MAX_ROUNDS, None, 1, 2, 3, 4, 5, 6, 8, 10, 15, 20)] | None = None
    turn_seconds: Annotated[int, _offer(5, 600, None, 20, 45, 90, 180, friends_only=True)] | None = None
    hand_limit: Annotated[int, _offer(MIN_HAND_LIMIT, MAX_HAND_LIMIT, *_HAND_LIMITS)] = MAX_HAND_LIMIT
    draw_by_choice: bool = True

    @property
    def rules(self) -> Rules:
        return rules_in(self.by_name)

    @property
    def by_name(self) -> dict[str, Any]:
        """The terms alone, even of a class that adds other fields."""
        return {name: getattr(self, name) for name in Terms.__struct_fields__}

    def new_match(self, players: int, dealer: int) -> Match:
        return Match.start(players, target=self.target, rounds=self.rounds, rules=self.rules, dealer=dealer)


def offers() -> list[dict[str, Any]]:
    """What the page needs to draw a field for each term."""
    described: Any = msgspec.inspect.type_info(Terms)
    found = []
    for field in described.fields:
        if field.name in SWITCHES:
            found.append({"name": field.name, **_form(field.default, not field.default)})
        else:
            number = getattr(field.type, "types", (field.type,))[0]
            found.append({"name": field.name, "min": number.type.ge, "max": number.type.le, **number.extra})
    return found
