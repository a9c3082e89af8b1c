"""Space Dominoes: the rules of the card game, as immutable values."""

from space_dominoes.records import Record
from space_dominoes.rules.card import DECK, Card
from space_dominoes.rules.errors import IllegalMoveError, RecordError, SpaceDominoesError
from space_dominoes.rules.match import Match
from space_dominoes.rules.move import Move
from space_dominoes.rules.options import Rules
from space_dominoes.rules.result import Result
from space_dominoes.rules.round import Round, View

__version__ = "2.0.0"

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
