"""What a slip has to teach. Slips with the same topic are one habit, and so one lesson."""

from typing import Literal

from space_dominoes import View
from space_dominoes.coach._choices import Turn, outcome
from space_dominoes.coach._reasons import Reason
from space_dominoes.rules.move import DRAW

Topic = Literal["draw", "overdraw", "go_out", "endgame", "run", "hold", "ends", "partners", "dots"]

_BY_REASON: dict[str, Topic] = {
    **dict.fromkeys(("blocks", "no_doubles", "few_doubles", "few_fits"), "ends"),
    **dict.fromkeys(("keeps_run", "keeps_partners", "keeps_no_loner", "keeps_cards"), "partners"),
    "sheds": "dots",
}


def topic(view: View, played: Turn, best: Turn, reasons: list[Reason]) -> Topic:
    """The plainest way in which the best turn differs from the one played."""
    kept, should_keep = (len(outcome(view, turn).hand) for turn in (played, best))
    if should_keep == 0:
        return "go_out"
    if DRAW in (best[0], played[0]):
        return "draw" if best[0] == DRAW else "overdraw"
    if view.players == 2 and not view.stock_size:
        return "endgame"
    if kept != should_keep:
        return "run" if should_keep < kept else "hold"
    return _BY_REASON[reasons[-1].code.removeprefix("coach.")]
