"""How a review opens for one seat: a grade, what decided the round, a good move, and the lessons."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from space_dominoes.coach._lessons import Topic

Json = dict[str, Any]

NOTABLE = 3.0
"""Less luck or skill than this, in points, is not said to have decided anything."""
_GRADE_MARKS = (0.6, 1.6, 3.2, 4.3)  # points given up a decision, from five stars down to one


class Findings(NamedTuple):
    """What the coach found beside the review's own figures."""

    topics: dict[int, Topic]
    """Of each slip, by its step."""
    forced_wins: set[tuple[int, int]]
    """Each `(step, seat)` at which a seat could have won whatever the others did."""


def summary(review: Json, findings: Findings, seat: int) -> Json:
    account = review["seats"][seat]
    own = [decision for decision in review["decisions"] if decision["seat"] == seat]
    return {
        "grade": _grade(account),
        "headline": _headline(account, seat, {holder for _, holder in findings.forced_wins}),
        "turning_point": _turning_point(review, findings, seat),
        "good_move": _good_move(own),
        "lessons": _lessons(own, findings.topics),
    }


def _grade(account: Json) -> int | None:
    """From 1 to 5, by the play alone. A round of forced moves has none."""
    return (
        5 - bisect(_GRADE_MARKS, account["given_up"] / account["decisions"]) if account["decisions"] else None
    )


def _headline(account: Json, seat: int, had_forced_win: set[int]) -> str:
    """Names only the luck and skill that were measured. The unexplained rest is never called luck."""
    if not (points := account["points"]):
        return "even"
    if points < 0 and seat in had_forced_win:
        return "lost.thrown"
    if points > 0 and had_forced_win - {seat}:
        return "won.gift"
    outcome, side = ("won", 1) if points > 0 else ("lost", -1)
    return f"{outcome}.{_cause(side * account['luck'], side * account['skill'])}"


def _cause(cards: float, play: float) -> str:
    """`cards` and `play` are how far each pushed towards the result."""
    if max(cards, play) < NOTABLE:
        return "close" if min(cards, play) > -NOTABLE else "upset"
    if min(cards, play) <= -NOTABLE:
        return "against_cards" if play > 0 else "against_play"
    if min(cards, play) >= max(NOTABLE, max(cards, play) / 2):
        return "both"
    return "cards" if cards > play else "play"


def _turning_point(review: Json, findings: Findings, seat: int) -> Json | None:
    """The last forced win that was let go or, with none, what pushed hardest towards the result."""
    side = 1 if review["seats"][seat]["points"] > 0 else -1
    for slip in reversed(review["decisions"]):
        step, mover = slip["step"], slip["seat"]
        thrown = (step, mover) in findings.forced_wins and review["seats"][mover]["points"] < 0
        if thrown and step in findings.topics and (mover == seat) == (side < 0):
            return {"kind": "thrown", "step": step, "seat": mover, "points": -slip["given_up"]}

    def push(event: Json) -> float:
        share = 1 if event["seat"] == seat else -1 / (len(review["seats"]) - 1)
        return float(side * share * event["points"])

    events = [
        event for event in _events(review, findings) if push(event) > 0 and review["seats"][seat]["points"]
    ]
    # One card is not the story of a round in which the cards, all told, decided nothing.
    if side * review["seats"][seat]["luck"] < NOTABLE:
        events = [event for event in events if event["kind"] == "slip"] or events
    return max(events, key=push, default=None)


def _events(review: Json, findings: Findings) -> Iterator[Json]:
    """Every deal, card and slip, with what it was worth to its own seat."""
    for chance in review["chances"]:
        kind = "card" if chance["card"] else "deal"
        yield {"kind": kind, "step": chance["step"], "seat": chance["seat"], "points": chance["luck"]}
    for slip in review["decisions"]:
        if slip["step"] in findings.topics:
            yield {"kind": "slip", "step": slip["step"], "seat": slip["seat"], "points": -slip["given_up"]}


def _good_move(own: list[Json]) -> Json | None:
    """The longest of the sound turns. A sound draw by choice counts for more than two cards."""
    sound = [decision for decision in own if decision["verdict"] in ("best", "close")]

    def laid(decision: Json) -> int:
        return sum(move.card is not None for move in decision["played"])

    def merit(decision: Json) -> tuple[float, bool]:
        return 2.5 if decision["played"] == ("draw",) else laid(decision), decision["verdict"] == "best"

    if not sound:
        return None
    chosen = max(sound, key=merit)
    kind = "draw" if chosen["played"] == ("draw",) else "run" if laid(chosen) > 1 else "choice"
    return {"kind": kind, "step": chosen["step"], "cards": laid(chosen)}


def _lessons(own: list[Json], topics: dict[int, Topic]) -> list[Json]:
    """The costliest habit first, and within it the costliest slip."""
    slips = defaultdict[Topic, list[Json]](list)
    for decision in sorted(own, key=lambda decision: -decision["given_up"]):
        if decision["step"] in topics:
            slips[topics[decision["step"]]].append(decision)
    lessons: list[Json] = [
        {
            "topic": topic,
            "steps": [slip["step"] for slip in found],
            "given_up": round(sum(slip["given_up"] for slip in found), 2),
        }
        for topic, found in slips.items()
    ]
    return sorted(lessons, key=lambda lesson: -lesson["given_up"])
