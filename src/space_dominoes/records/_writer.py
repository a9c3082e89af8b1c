"""Writing a game record."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby

from space_dominoes.records._contents import FORMAT_VERSION, RULE_TAGS, TOURNAMENT_VERSION, Contents, Origin
from space_dominoes.rules.match import Match
from space_dominoes.rules.options import house_rules
from space_dominoes.rules.round import Round

NOTHING = "-"
"""Stands for a seat that has no entry, in a tag that goes by seat."""
UNFINISHED = "*"
NO_AND_YES = ("no", "yes")


def write_record(record: Contents) -> str:
    lines = list(_header(record))
    numbers = record.numbers
    rounds = zip(numbers, record.rounds, record._origins, strict=True)
    for place, (number, round, origin) in enumerate(rounds):
        # Format 1 counts rounds with no gaps, so a round that follows a lost one gives its true number too.
        counted = numbers[0] + place
        lines += ["", _tag("Round", counted), *([_tag("Number", number)] if number != counted else [])]
        lines += _round(round, origin)
    return "\n".join(lines) + "\n"


def match_state(match: Match) -> str:
    return "stopped" if match.stopped else "finished" if match.over else "unfinished"


def result_text(round: Round) -> str:
    """How the round ended, and then each seat's points."""
    if (result := round.result) is None:
        return UNFINISHED
    return " ".join([result.how, *(f"{points:+}" if points else "0" for points in result.points)])


def _header(record: Contents) -> Iterator[str]:
    match = record.match
    yield _tag(
        "SpaceDominoes", TOURNAMENT_VERSION if any(o.duplicate for o in record._origins) else FORMAT_VERSION
    )
    if record.date:
        yield _tag("Date", record.date)
    yield _tag("Players", len(record.names))
    yield from (_tag(f"Seat{seat}", name) for seat, name in enumerate(record.names) if name)
    if record.levels:
        yield _tag("Levels", _by_seat(record.levels))
    rules = (match or record.rounds[0]).rules
    for name in ("hand_limit", *house_rules(rules)):
        value = getattr(rules, name)
        yield _tag(RULE_TAGS[name], NO_AND_YES[value] if isinstance(value, bool) else value)
    if record.left_out:
        yield _tag("LeftOut", " ".join(map(str, record.left_out)))
    if match is None or record.left_out:
        return
    if match.target:
        yield _tag("Target", match.target)
    if match.rounds:
        yield _tag("Rounds", match.rounds)
    yield _tag("Match", match_state(match))
    if not match.over and all(round.result for round in record.rounds):
        yield _tag("Note", "The match is not over: this record holds its finished rounds only.")


def _round(round: Round, origin: Origin) -> Iterator[str]:
    yield _tag("Dealer", round.dealer)
    yield _tag("Deck", " ".join(round.deck))
    if proof := origin.proof:
        yield _tag("Commitment", proof.commitment)
        yield _tag("Secret", proof.secret)
        yield _tag("Contributions", _by_seat(proof.contributions))
    if origin.set_up is not None:
        yield _tag("SetUp", origin.set_up)
    if any(origin.bot_played):
        yield _tag("BotPlayed", _by_seat(origin.bot_played))
    for seat, turn in groupby(round.history, key=lambda entry: entry[0]):
        yield f"{seat}: {' '.join(move for _, move in turn)}"
    yield _tag("Result", result_text(round))


def _by_seat(entries: Iterable[str | None]) -> str:
    return " ".join(entry or NOTHING for entry in entries)


def _tag(name: str, value: object) -> str:
    """A tag whose value is a JSON string, with all that a terminal or an editor would act on escaped."""
    text = json.dumps(str(value), ensure_ascii=False)
    return f"[{name} {''.join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)}]"
