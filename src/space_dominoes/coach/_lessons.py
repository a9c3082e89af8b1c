"""What a slip has to teach. Slips with the same topic are one habit, and so one lesson."""

from typing import Literal

from space_dominoes import View
from space_dominoes.coach._choices import Turn, outcome
from space_dominoes.coach._reasons import Reason, has_better_partners, has_tighter_ends
from space_dominoes.rules.move import DRAW

Topic = Literal["draw", "overdraw", "go_out", "endgame", "run", "hold", "ends", "partners", "compare"]

_BY_REASON: dict[str, Topic] = {
    **dict.fromkeys(("blocks", "no_doubles", "few_doubles", "few_fits"), "ends"),
    **dict.fromkeys(("keeps_run", "keeps_partners", "keeps_no_loner"), "partners"),
}


def topic(view: View, played: Turn, best: Turn, reason: Reason) -> Topic:
    """The plainest way in which the best turn differs from the one played. `reason` is the coach's for it."""
    left, should_leave = outcome(view, played), outcome(view, best)
    if not should_leave.hand:
        return "go_out"
    if DRAW in (best[0], played[0]):
        return "draw" if best[0] == DRAW else "overdraw"
    if view.players == 2 and not view.stock_size:
        return "endgame"
    if len(left.hand) != len(should_leave.hand):
        return "run" if len(should_leave.hand) < len(left.hand) else "hold"
    # A reason is true of the best turn, but it teaches something only if the played turn did worse in that.
    named = _BY_REASON.get(reason.code.removeprefix("coach."))
    if named == "ends" and has_tighter_ends(view, should_leave, left):
        return named
    if named == "partners" and has_better_partners(should_leave, left):
        return named
    return "compare"
