"""A built-in bot's turn at a table."""

import secrets

from space_dominoes import Match, Round, bots
from space_dominoes.service import diagnostics
from space_dominoes.service.host import Metrics, Workers
from space_dominoes.tables.commands import STAND_IN_LEVEL
from space_dominoes.tables.errors import RefusalError
from space_dominoes.tables.events import Event, Played
from space_dominoes.tables.table import Table


async def bot_turn(table: Table, level: str, workers: Workers, metrics: Metrics) -> list[Event]:
    """A bot that fails must not stop the table, so a simpler one then takes its turn."""
    assert table.round is not None
    try:
        if bots.is_quick(level):
            moves = choose_turn(table.round, table.match, level)
        else:
            moves = await workers.run("bots", choose_turn, table.round, table.match, level)
    except RefusalError:
        raise
    except Exception:
        diagnostics.exception("bot_failed", bot=level)
        metrics.count("bot_failures")
        moves = choose_turn(table.round, table.match, STAND_IN_LEVEL)
    return [Played(move) for move in moves]


def choose_turn(round: Round, match: Match | None, level: str) -> list[str]:
    """Every move of the turn, each chosen from the seat's `View`."""
    # Not from the table's secret: a bot's choices must say nothing about the deck.
    bot, seat, before = bots.load(level, secrets.randbits(62)), round.turn, len(round.history)
    while round.turn == seat and not round.over:
        round = round.play(bot.choose(round.view(seat, match)))
    return [str(move) for _, move in round.history[before:]]
