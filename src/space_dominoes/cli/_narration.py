"""Cards, moves and results as coloured lines for the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from space_dominoes.cli._console import words
from space_dominoes.rules.match import Match
from space_dominoes.rules.public import Public, Step
from space_dominoes.rules.round import View
from space_dominoes.rules.text import chain_text

DOT_STYLES = {"0": "bold", "1": "bold yellow", "2": "bold bright_blue", "3": "bold red"}


def dots(digits: Iterable[str]) -> Text:
    """Digits in the colours of their dots."""
    return Text.assemble(*((digit, DOT_STYLES.get(digit, "")) for digit in digits))


def chain(public: Public) -> Text:
    return dots(chain_text(public))


def labelled(key: str, value: Text) -> Text:
    return Text.assemble((f"{words(key)}: ", "dim"), value)


def move_line(step: Step, names: Sequence[str]) -> Text:
    said = words(f"terminal.move.{step.move.kind}")
    if step.took and step.move.kind != "draw":
        said += words("terminal.move.took")
    link = dots(f"{step.move} ") if step.move.card else ""
    return Text.assemble("  ", (f"{names[step.seat]}: ", "cyan"), link, said)


def result_lines(view: View, names: Sequence[str]) -> Iterator[Text]:
    """Who won, every hand, and the points."""
    if (result := view.result) is None:
        yield Text(words("terminal.unfinished_round"))
        return
    how = "tie" if len(result.winners) == view.players else result.how
    yield Text(
        words(f"terminal.result.{how}", names=", ".join(names[seat] for seat in result.winners)), "bold"
    )
    for name, hand, count, points in zip(names, view.revealed, result.dots, result.points, strict=True):
        cards = dots(" ".join(hand) or "-")
        yield Text.assemble(f"  {points:+4}  {name}: ", cards, f" ({words('terminal.dots', count=count)})")


def score_lines(match: Match, names: Sequence[str]) -> Iterator[Text]:
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, match.scores, strict=True))
    yield labelled("terminal.score", Text(scores))
    if match.over:
        winners = ", ".join(names[seat] for seat in match.winners)
        yield Text(words("terminal.match_won", names=winners, count=len(match.winners)), "bold green")
