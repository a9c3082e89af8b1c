"""A match in the terminal, with the person in seat 0."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rich.text import Text

from space_dominoes import Card, Match, Move, Record, Round, SpaceDominoesError, View
from space_dominoes.bots import Bot
from space_dominoes.cli._console import console, language, printable, words
from space_dominoes.cli._narration import chain, dots, labelled, move_line, result_lines, score_lines
from space_dominoes.rules.errors import quoted
from space_dominoes.rules.match import MAX_ROUNDS

PERSON = 0
MAX_LINE = 200
QUIT = ("q", "quit", "exit", "salir")

show = console().print


def play_match(match: Match, bot: Bot, level: str, seed: int | None, save: Path | None) -> None:
    names = [words("terminal.you"), *(words("terminal.bot", seat=seat) for seat in range(1, match.players))]
    rounds: list[Round] = []

    def keep() -> None:
        if save:
            record = replace(Record.of(rounds, names, match), levels=(None, *[level] * (match.players - 1)))
            save.write_text(str(record), encoding="utf-8")

    if save:
        save.touch(exist_ok=False)
    show(words("terminal.welcome"))
    try:
        while not match.over:
            rounds.append(match.deal(None if seed is None else seed * MAX_ROUNDS + match.played))
            heading = words("terminal.round", number=len(rounds), name=names[match.dealer])
            show("", Text(heading, "bold underline"), sep="\n")
            while not rounds[-1].over:
                rounds[-1] = _play_move(rounds[-1], match, bot, names)
            match = match.add(rounds[-1])
            keep()
            show("", *result_lines(rounds[-1].view(PERSON), names), *score_lines(match, names), sep="\n")
    except (EOFError, KeyboardInterrupt) as leaving:
        keep()
        show("\n" + words("terminal.goodbye"))
        if isinstance(leaving, KeyboardInterrupt):
            raise


def _play_move(round: Round, match: Match, bot: Bot, names: Sequence[str]) -> Round:
    view = round.view(round.turn, match)
    round = round.play(_choose(view, names) if view.seat == PERSON else bot.choose(view))
    *_, step = round.steps()
    line = move_line(step, names)
    if step.seat == PERSON and step.took:
        line += dots(f": {round.view(PERSON).drawn[-1]}")
    show(line)
    return round


def _choose(view: View, names: Sequence[str]) -> Move:
    legal = view.legal_moves()
    if legal in (("stop",), ("pass",)):
        return legal[0]
    _show_position(view, names)
    while True:
        show(words("terminal.prompt"), end=" ")
        line = sys.stdin.buffer.readline(MAX_LINE).decode("utf-8-sig", errors="replace")
        typed = line.strip().lower()
        if not line or typed in QUIT:
            raise EOFError
        if typed in ("?", "help", words("terminal.choice.help")):
            show(words("terminal.help"))
        elif typed in ("hint", words("terminal.choice.hint")):
            _show_hint(view)
        elif typed:
            try:
                return _read_move(typed, view)
            except SpaceDominoesError as error:
                show(printable(error.message(language())), style="red")


def _show_hint(view: View) -> None:
    with console(stderr=True).status(words("terminal.thinking")):
        from space_dominoes.coach.hint import hint  # compiled code, which a game with a plain bot never needs

        advice = hint(view)
    reasons = " ".join(words(reason["code"], **reason["params"]) for reason in advice["reasons"])
    show(
        labelled("terminal.hint", Text.assemble(dots(" ".join(map(_name, advice["moves"]))), f". {reasons}"))
    )


def _show_position(view: View, names: Sequence[str]) -> None:
    counts = [f"{names[seat]} {size}" for seat, size in enumerate(view.hand_sizes) if seat != PERSON]
    counts.append(f"{words('terminal.stock')} {view.stock_size}")
    show()
    show(labelled("terminal.cards", Text(", ".join(counts))))
    show(labelled("terminal.chain", chain(view)))
    show(labelled("terminal.hand", dots(" ".join(view.hand))))
    for number, move in enumerate(view.legal_moves(), 1):
        side = (
            words(f"terminal.side.{move.end}", link=words(f"terminal.move.{move.kind}")) if move.end else ""
        )
        show(Text.assemble(f"{number:4}) ", dots(_name(move)), "  ", (side, "dim")))


def _name(move: Move) -> str:
    return move if move.card else words(f"terminal.choice.{move.kind}")


def _read_move(text: str, view: View) -> Move:
    """A move by its number in the list, its name, its notation, or a card that has just one place to go."""
    legal = view.legal_moves()
    offered = {str(number): move for number, move in enumerate(legal, 1)}
    offered |= {_name(Move(kind)): Move(kind) for kind in ("draw", "stop", "pass")}
    if text.isdecimal() and len(text) == 3:
        return _only_link(Card(text), view)
    if text.isdecimal() and text not in offered:
        raise SpaceDominoesError("no_such_choice", last=len(legal))
    try:
        move = offered.get(text) or Move.parse(text)
    except SpaceDominoesError:
        raise SpaceDominoesError("not_a_choice", text=quoted(text), last=len(legal)) from None
    if error := view.why_not(move):
        raise error
    return move


def _only_link(card: Card, view: View) -> Move:
    if error := view.why_not(card):
        raise error
    link, *others = (move for move in view.legal_moves() if move.card == card)
    if others:
        raise SpaceDominoesError("several_links", card=card, moves=", ".join([link, *others]))
    return link
