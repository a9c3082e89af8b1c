"""A built-in bot's turn at a table."""

import secrets

from space_dominoes import Move, bots
from space_dominoes.bots.baselines import TipsBot
from space_dominoes.tables import _logger as logger
from space_dominoes.tables._metrics import BOT_FAILURES
from space_dominoes.tables._table import Table


def bot_turn(table: Table) -> list[Move]:
    """Every move of the turn, each chosen from the seat's `View`. It blocks while the bot thinks."""
    round, seat, level = table.round, table.turn, table.bot_on_turn
    assert round is not None
    assert level is not None
    # Not from the table's secret: a bot's choices must say nothing about the deck.
    seed = secrets.randbits(62)
    moves = []
    while round.turn == seat and not round.over:
        view = round.view(seat, table.match)
        try:
            round = round.play(bots.load(level, seed).choose(view))
        except Exception:
            logger.exception("bot_failed", bot=level)
            BOT_FAILURES.inc()
            round = round.play(TipsBot().choose(view))
        moves.append(round.history[-1][1])
    return moves
