"""Writing a game record."""

import json
from collections.abc import Iterator
from itertools import groupby

from space_dominoes.records.record import FORMAT_VERSION, Origin, Record
from space_dominoes.rules.match import Match
from space_dominoes.rules.round import Round

NO_CONTRIBUTION = "-"
UNFINISHED = "*"


def write_record(record: Record) -> str:
    lines = list(_header(record))
    for number, (round, origin) in enumerate(
        zip(record.rounds, record._origins, strict=True), record.first_number
    ):
        lines += ["", *_round(number, round, origin)]
    return "\n".join(lines) + "\n"


def match_state(match: Match) -> str:
    return "stopped" if match.stopped else "finished" if match.over else "unfinished"


def result_text(round: Round) -> str:
    """How the round ended, and then each seat's points."""
    if (result := round.result) is None:
        return UNFINISHED
    return " ".join([result.how, *(f"{points:+}" if points else "0" for points in result.points)])


def _header(record: Record) -> Iterator[str]:
    match = record.match
    yield _tag("SpaceDominoes", FORMAT_VERSION)
    if record.date:
        yield _tag("Date", record.date)
    yield _tag("Players", len(record.names))
    yield from (_tag(f"Seat{seat}", name) for seat, name in enumerate(record.names) if name)
    yield _tag("HandLimit", (match or record.rounds[0]).rules.hand_limit)
    if match is None:
        return
    if match.target:
        yield _tag("Target", match.target)
    if match.rounds:
        yield _tag("Rounds", match.rounds)
    yield _tag("Match", match_state(match))
    if not match.over and all(round.result for round in record.rounds):
        yield "# The match is not over: this record holds its finished rounds only."


def _round(number: int, round: Round, origin: Origin) -> Iterator[str]:
    yield _tag("Round", number)
    yield _tag("Dealer", round.dealer)
    yield _tag("Deck", " ".join(round.deck))
    if proof := origin.proof:
        yield _tag("Commitment", proof.commitment)
        yield _tag("Secret", proof.secret)
        yield _tag("Contributions", " ".join(given or NO_CONTRIBUTION for given in proof.contributions))
    if origin.set_up is not None:
        yield _tag("SetUp", origin.set_up)
    for seat, turn in groupby(round.history, key=lambda entry: entry[0]):
        yield f"{seat}: {' '.join(move for _, move in turn)}"
    yield _tag("Result", result_text(round))


def _tag(name: str, value: object) -> str:
    """A tag whose value is a JSON string, with all that a terminal or an editor would act on escaped."""
    text = json.dumps(str(value), ensure_ascii=False)
    return f"[{name} {''.join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)}]"
