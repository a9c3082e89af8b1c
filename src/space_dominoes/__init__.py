"""Space Dominoes: the rules of the card game, as immutable values."""

from space_dominoes.rules._board import Rules
from space_dominoes.rules._card import DECK, Card
from space_dominoes.rules._errors import IllegalMoveError, RecordError, SpaceDominoesError
from space_dominoes.rules._match import Match
from space_dominoes.rules._move import Move
from space_dominoes.rules._record import Record
from space_dominoes.rules._result import Result
from space_dominoes.rules._round import Round
from space_dominoes.rules._view import View

__all__ = [
    "DECK",
    "Card",
    "IllegalMoveError",
    "Match",
    "Move",
    "Record",
    "RecordError",
    "Result",
    "Round",
    "Rules",
    "SpaceDominoesError",
    "View",
]
