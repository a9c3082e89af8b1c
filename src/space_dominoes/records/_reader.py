"""Reading a game record, and checking all that it claims against the rules."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import TypeVar

from space_dominoes.records._contents import (
    FORMAT_VERSION,
    RULE_TAGS,
    TOURNAMENT_VERSION,
    Contents,
    Levels,
    Origin,
)
from space_dominoes.records._tokens import MOVE, SEAT, Token, tokens
from space_dominoes.records._writer import NOTHING, match_state, result_text
from space_dominoes.rules.board import MAX_PLAYERS, MIN_PLAYERS
from space_dominoes.rules.errors import RecordError, SpaceDominoesError, quoted, whole_number
from space_dominoes.rules.match import MAX_ROUNDS, MAX_TARGET, Match
from space_dominoes.rules.options import MAX_HAND_LIMIT, MIN_HAND_LIMIT, SWITCHES, Rules, rules_in
from space_dominoes.rules.round import Round
from space_dominoes.rules.shuffle import Proof, first_dealer

Made = TypeVar("Made", bound=Contents)

_HEADER_TAGS = {
    "spacedominoes",
    "date",
    "players",
    "target",
    "rounds",
    "match",
    *map(str.lower, RULE_TAGS.values()),
}
_HEADER_TAGS |= {"levels", "leftout", *(f"seat{seat}" for seat in range(10))}
_ROUND_TAGS = {"round", "dealer", "deck", "commitment", "secret", "contributions", "setup", "result"}
_ROUND_TAGS |= {"botplayed"}
_SWITCH_WORDS = {"no": False, "yes": True, "false": False, "true": True}
_MAX_NUMBER = 10**6
_MAX_NAME = 200  # a name is shown beside every move


class _Section:
    """The header or one round: its tags by name, and its moves with their seats' labels."""

    def __init__(self, line: int, known: set[str]) -> None:
        self.line = line
        self.known = known
        self.tags: dict[str, Token] = {}
        self.moves: list[Token] = []

    def add(self, token: Token) -> None:
        if token.kind in (SEAT, MOVE):
            self.moves.append(token)
        elif token.kind in self.known and token.kind not in self.tags:
            self.tags[token.kind] = token
        elif token.kind in _HEADER_TAGS | _ROUND_TAGS:
            raise RecordError("record_tag_misplaced", token.line, tag=token.kind.title())

    def __contains__(self, name: str) -> bool:
        return name.lower() in self.tags

    @contextmanager
    def reading(self, name: str) -> Iterator[str]:
        """A tag's value. Whatever goes wrong meanwhile is put down to the tag's line."""
        if name not in self:
            raise RecordError("record_tag_missing", self.line, tag=name)
        tag = self.tags[name.lower()]
        with _at(tag.line):
            yield tag.text

    def text(self, name: str) -> str:
        return self.tags[name.lower()].text if name in self else ""

    def number(self, name: str, low: int, high: int) -> int:
        with self.reading(name) as text:
            return _number(name, text, low, high)

    def optional_number(self, name: str, low: int, high: int) -> int | None:
        return self.number(name, low, high) if name in self else None

    def switch(self, name: str) -> bool:
        with self.reading(name) as text:
            if (word := text.strip().lower()) not in _SWITCH_WORDS:
                raise SpaceDominoesError("record_yes_or_no", tag=name, text=quoted(text))
        return _SWITCH_WORDS[word]

    def by_seat(self, name: str, players: int | None) -> tuple[str | None, ...]:
        """With no `players`, a list of any length."""
        with self.reading(name) as text:
            if len(words := _words(text)) != (players or len(words)):
                raise SpaceDominoesError("one_for_each_seat", setting=name, players=players)
        return tuple(None if word == NOTHING else word for word in words)

    def levels(self, name: str, players: int) -> Levels:
        return self.by_seat(name, players) if name in self else ()


def _number(name: str, text: str, low: int, high: int) -> int:
    return whole_number(name, int(text) if re.fullmatch(r"\s*[0-9]{1,9}\s*", text) else text, low, high)


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except RecordError:
        raise
    except SpaceDominoesError as error:
        raise RecordError(error.code, line, **error.params) from None


def read_record(source: str | bytes, kind: type[Made]) -> Made:
    header, *sections = _sections(tokens(source))
    players = header.number("Players", MIN_PLAYERS, MAX_PLAYERS)
    rules = _rules(header)
    left_out, duplicate = _left_out(header), header.text("SpaceDominoes").strip() == str(TOURNAMENT_VERSION)
    match = None if left_out else _start_match(header, players, rules)
    if not sections and match is None:
        raise RecordError("record_empty", header.line)
    first = sections[0].number("Round", 1, _MAX_NUMBER) if sections and match is None else 1
    rounds: list[Round] = []
    origins = []
    numbers = (number for number in count(first) if number not in left_out)
    for counted, number, section in zip(count(first), numbers, sections):
        if section.number("Round", 1, _MAX_NUMBER) not in (counted, number):
            raise RecordError("record_round_number", section.line, number=counted)
        if rounds and rounds[-1].result is None:
            raise RecordError("record_round_unfinished", section.line, number=number - 1)
        opening = _deal(section, players, rules)
        proof = _checked_proof(section, opening, number, duplicate=duplicate)
        rounds.append(_play(section, opening))
        set_up = section.optional_number("SetUp", 0, len(rounds[-1].history))
        origins.append(Origin(proof, set_up, section.levels("BotPlayed", players), duplicate))
        match = match and _score(section, match, rounds[-1])
    return kind(
        _names(header, players),
        tuple(rounds),
        tuple(origins),
        match and _close(header, match),
        header.text("Date").strip() or None,
        first,
        header.levels("Levels", players) or None,
        tuple(sorted(left_out)),
    )


def _sections(found: Iterator[Token]) -> list[_Section]:
    first = next(found, Token(1, MOVE, ""))
    if first.kind != "spacedominoes":
        raise RecordError("not_a_record", first.line)
    if first.text.strip() not in (str(FORMAT_VERSION), str(TOURNAMENT_VERSION)):
        raise RecordError("record_version", first.line, version=quoted(first.text), known=TOURNAMENT_VERSION)
    sections = [_Section(first.line, _HEADER_TAGS)]
    sections[0].add(first)
    for token in found:
        if token.kind == "round":
            sections.append(_Section(token.line, _ROUND_TAGS))
        elif len(sections) == 1 and token.kind == MOVE:
            raise RecordError("record_stray_text", token.line, text=quoted(token.text))
        elif len(sections) == 1 and token.kind in {SEAT, *_ROUND_TAGS}:
            raise RecordError("record_tag_missing", token.line, tag="Round")
        sections[-1].add(token)
    return sections


def _words(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def _rules(header: _Section) -> Rules:
    named = {name: header.switch(RULE_TAGS[name]) for name in SWITCHES if RULE_TAGS[name] in header}
    limit = header.optional_number("HandLimit", MIN_HAND_LIMIT, MAX_HAND_LIMIT)
    return rules_in({"hand_limit": limit or MAX_HAND_LIMIT, **named})


def _left_out(header: _Section) -> set[int]:
    if "LeftOut" not in header:
        return set()
    with header.reading("LeftOut") as text:
        return {_number("LeftOut", word, 1, _MAX_NUMBER) for word in _words(text)}


def _names(header: _Section, players: int) -> tuple[str, ...]:
    for seat in range(10):
        if f"Seat{seat}" in header:
            with header.reading(f"Seat{seat}") as name:
                whole_number("Seat", seat, 0, players - 1)
                if len(name) > _MAX_NAME:
                    raise SpaceDominoesError("record_long_name", limit=_MAX_NAME)
    return tuple(header.text(f"Seat{seat}") for seat in range(players))


def _start_match(header: _Section, players: int, rules: Rules) -> Match | None:
    target = header.optional_number("Target", 1, MAX_TARGET)
    rounds = header.optional_number("Rounds", 1, MAX_ROUNDS)
    if not (target or rounds or "Match" in header):
        return None
    return Match.start(players, target=target, rounds=rounds, rules=rules, dealer=0)


def _score(section: _Section, match: Match, round: Round) -> Match:
    if match.over:
        raise RecordError("match_over", section.line)
    if match.played == 0:
        match = replace(match, dealer=round.dealer)
    with section.reading("Dealer"):
        if round.dealer != match.dealer:
            raise SpaceDominoesError("wrong_dealer", seat=round.dealer, dealer=match.dealer)
    return match.add(round) if round.result else match


def _close(header: _Section, match: Match) -> Match:
    if "Match" not in header:
        return match
    with header.reading("Match") as text:
        if _words(text) == ["stopped"]:
            return match.stop()
        if _words(text) != [match_state(match)]:
            raise SpaceDominoesError("record_disagrees", text=quoted(text), expected=match_state(match))
    return match


def _deal(section: _Section, players: int, rules: Rules) -> Round:
    dealer = section.number("Dealer", 0, players - 1)
    with section.reading("Deck") as text:
        return Round.from_deck(_words(text), players, dealer, rules)


def _play(section: _Section, round: Round) -> Round:
    for token in section.moves:
        with _at(token.line):
            if token.kind == MOVE:
                round = round.play(token.text)
            elif int(token.text) != round.turn and not round.over:
                raise SpaceDominoesError("wrong_seat", seat=token.text, turn=round.turn)
    if "Result" in section:
        with section.reading("Result") as text:
            if _unsigned(_words(text)) != _unsigned(_words(result_text(round))):
                code = "record_disagrees" if round.result else "record_moves_missing"
                raise SpaceDominoesError(code, text=quoted(text), expected=result_text(round))
    return round


def _unsigned(words: Iterable[str]) -> list[str]:
    return [word.removeprefix("+") for word in words]


def _checked_proof(section: _Section, round: Round, number: int, *, duplicate: bool) -> Proof | None:
    if not any(tag in section for tag in ("Commitment", "Secret", "Contributions")):
        return None
    proof = _proof(section, None if duplicate else round.players)
    with section.reading("Commitment") as text:
        if "".join(_words(text)) != proof.commitment:
            raise SpaceDominoesError("secret_not_committed")
    with section.reading("Deck"):
        if round.deck != proof.deck:
            raise SpaceDominoesError("deck_not_shuffled")
    with section.reading("Dealer"):
        if (duplicate or number == 1) and round.dealer != (dealer := first_dealer(proof.key, round.players)):
            raise SpaceDominoesError("wrong_dealer", seat=round.dealer, dealer=dealer)
    return proof


def _proof(section: _Section, players: int | None) -> Proof:
    with section.reading("Secret") as text:
        proof = Proof("".join(_words(text)), ())
    given = tuple(word or "" for word in section.by_seat("Contributions", players))
    with section.reading("Contributions"):
        return replace(proof, contributions=given)
