"""How a review opens for one seat. All of it follows from the points that the seat's own mistakes gave up."""

from bisect import bisect
from collections import defaultdict
from typing import Any, NamedTuple

from space_dominoes.coach._lessons import Topic

Json = dict[str, Any]

GRADE_MARKS = (4.0, 12.0, 24.0)
"""The points given up in a round at which four stars become three, two and one. Five need no mistake."""


class Findings(NamedTuple):
    """What the coach found beside the review's own figures."""

    topics: dict[int, Topic]
    """Of each mistake, by its step."""
    sure_wins: set[int]
    """The steps of the decisions at which the mover could have won whatever the others did."""


def summary(review: Json, findings: Findings, seat: int) -> Json:
    account = review["seats"][seat]
    own = [decision for decision in review["decisions"] if decision["seat"] == seat]
    mistakes = [decision for decision in own if decision["step"] in findings.topics]
    mistakes.sort(key=lambda mistake: -mistake["given_up"])
    thrown = _thrown_win(own, findings) if account["points"] < 0 else None
    turning_point = thrown or next(iter(mistakes), None)
    return {
        "grade": _grade(account),
        "headline": _headline(account, threw_a_win=thrown is not None),
        "turning_point": turning_point
        and {
            "kind": "thrown" if thrown else "slip",
            "step": turning_point["step"],
            "seat": seat,
            "points": -turning_point["given_up"],
        },
        "good_move": _good_move([decision for decision in own if decision["step"] not in findings.topics]),
        "lessons": _lessons(mistakes, findings.topics),
    }


def _grade(account: Json) -> int | None:
    """From 1 to 5. A round of forced moves has none."""
    if not account["decisions"]:
        return None
    return 4 - bisect(GRADE_MARKS, _shown(account["given_up"])) if account["mistakes"] else 5


def _shown(points: float) -> int:
    """As the headline says it, so that the same words always come with the same stars."""
    return max(1, int(points + 0.5))


def _headline(account: Json, *, threw_a_win: bool) -> str:
    """The result, and then what can be said of the seat's own play."""
    points = account["points"]
    if not account["decisions"]:
        play = "forced"
    elif not account["mistakes"]:
        play = "flawless"
    else:
        play = "thrown" if threw_a_win else "mistakes"
    return f"{'won' if points > 0 else 'lost' if points < 0 else 'even'}.{play}"


def _thrown_win(own: list[Json], findings: Findings) -> Json | None:
    """In a round that was lost, the last decision with a sure win is the one that let it go."""
    sure = [decision for decision in own if decision["step"] in findings.sure_wins]
    return sure[-1] if sure and sure[-1]["step"] in findings.topics else None


def _good_move(sound: list[Json]) -> Json | None:
    """The longest of the sound turns. A sound draw by choice counts for more than two cards."""

    def laid(decision: Json) -> int:
        return sum(move.card is not None for move in decision["played"])

    def merit(decision: Json) -> tuple[float, bool]:
        return 2.5 if decision["played"] == ("draw",) else laid(decision), decision["verdict"] == "best"

    if not sound:
        return None
    chosen = max(sound, key=merit)
    kind = "draw" if chosen["played"] == ("draw",) else "run" if laid(chosen) > 1 else "choice"
    return {"kind": kind, "step": chosen["step"], "cards": laid(chosen)}


def _lessons(mistakes: list[Json], topics: dict[int, Topic]) -> list[Json]:
    """The costliest habit first. Within it the mistakes keep their order."""
    by_topic = defaultdict[Topic, list[Json]](list)
    for mistake in mistakes:
        by_topic[topics[mistake["step"]]].append(mistake)
    lessons: list[Json] = [
        {
            "topic": topic,
            "steps": [mistake["step"] for mistake in found],
            "given_up": round(sum(mistake["given_up"] for mistake in found), 2),
        }
        for topic, found in by_topic.items()
    ]
    return sorted(lessons, key=lambda lesson: -lesson["given_up"])
