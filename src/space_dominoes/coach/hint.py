"""The best turn for a seat, and why."""

from typing import Any

from space_dominoes import View
from space_dominoes.bots.baselines import choices as legal_moves
from space_dominoes.coach._appraisal import appraise
from space_dominoes.coach._choices import Choices
from space_dominoes.coach._reasons import reasons


def hint(view: View) -> dict[str, Any]:
    """Raises `IllegalMoveError` unless the view's seat is on turn."""
    legal_moves(view)
    choices = Choices(view)
    appraisal = appraise(choices)
    return {
        "moves": appraisal.best,
        "expected": round(appraisal.expected, 2),
        "exact": appraisal.exact,
        "reasons": [reason._asdict() for reason in reasons(choices, appraisal)],
    }
