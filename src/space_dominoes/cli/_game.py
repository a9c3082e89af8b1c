"""A match in the terminal, with the person in seat 0."""

import sys
from collections.abc import Sequence

from rich.text import Text

from space_dominoes import Card, Match, Move, Round, SpaceDominoesError, View
from space_dominoes.bots import Bot
from space_dominoes.cli._console import console, language, printable, words
from space_dominoes.cli._narration import chain, dots, labelled, move_line, result_lines, score_lines
from space_dominoes.rules.match import MAX_ROUNDS

PERSON = 0
MAX_LINE = 200
QUIT = ("q", "quit", "exit", "salir")

show = console().print


def play_match(match: Match, bot: Bot, seed: int | None) -> None:
    names = [words("terminal.you"), *(words("terminal.bot", seat=seat) for seat in range(1, match.players))]
    show(words("terminal.welcome"))
    try:
        while not match.over:
            round = match.deal(None if seed is None else seed * MAX_ROUNDS + match.played)
            show()
            show(
                words("terminal.round", number=match.played + 1, name=names[round.dealer]),
                style="bold underline",
            )
            round = _play_round(round, match, bot, names)
            match = match.add(round)
            show("", *result_lines(round.view(PERSON), names), *score_lines(match, names), sep="\n")
    except EOFError:
        show("\n" + words("terminal.goodbye"))
    except KeyboardInterrupt:
        show("\n" + words("terminal.goodbye"))
        raise


def _play_round(round: Round, match: Match, bot: Bot, names: Sequence[str]) -> Round:
    while round.result is None:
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
        if not line or line.strip().lower() in QUIT:
            raise EOFError
        try:
            if line.strip():
                return _read_move(line.strip().lower(), view)
        except SpaceDominoesError as error:
            show(printable(error.message(language())), style="red")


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
    move = offered.get(text) or Move.parse(text)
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
