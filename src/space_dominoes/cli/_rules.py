"""The options for a round's rules, which every command that deals has."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Annotated, Any

import typer

from space_dominoes.rules.options import OPTIONS, STANDARD, rules_in


def _options(
    hand_limit: Annotated[int, typer.Option(help="From 8 to 14.")] = STANDARD.hand_limit,
    draw_by_choice: Annotated[
        bool, typer.Option(help="Whether a player who has a link may draw.")
    ] = STANDARD.draw_by_choice,
) -> None:
    """Typer reads options from a signature."""


def with_rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Offer an option for each rule in the place of a command's `rules`."""

    @wraps(command)
    def run(**given: Any) -> None:
        command(
            **{name: value for name, value in given.items() if name not in OPTIONS}, rules=rules_in(given)
        )

    own, added = signature(command), signature(_options).parameters.values()
    parameters = [
        each for old in own.parameters.values() for each in (added if old.name == "rules" else [old])
    ]
    run.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
