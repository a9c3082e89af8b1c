"""Reviews as lines for the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rich.table import Column, Table

from space_dominoes import Record, Round
from space_dominoes.cli._console import console, language, left_out_lines, printable, seat_names, words
from space_dominoes.coach.results import Account, Decision, Review, Summary

_COLUMNS = {
    "points": "+d",
    "order": "+.1f",
    "luck": "+.1f",
    "skill": "+.1f",
    "rest": "+.1f",
    "given_up": ".1f",
    "decisions": "d",
    "mistakes": "d",
}
_COLOURS = {"inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}

show = console().print


class Reviewed(NamedTuple):
    file: Path
    record: Record
    reviews: list[Review]
    """One for each finished round."""
    seats: list[int]
    """Those that were asked about."""

    @property
    def rounds(self) -> Iterator[tuple[int, Round, Review]]:
        return zip(self.record.numbers, self.record.rounds, self.reviews, strict=False)

    def to_json(self) -> dict[str, Any]:
        rounds = [
            {"number": number, "dealer": round.dealer} | review.to_json()
            for number, round, review in self.rounds
        ]
        return {"file": str(self.file), "names": self.record.names, "rounds": rounds}


def print_record(reviewed: Reviewed, *, is_named: bool) -> None:
    names = seat_names(reviewed.record)
    if is_named:
        show(printable(reviewed.file), style="bold")
    for number, round, review in reviewed.rounds:
        show(words("terminal.round", number=number, name=names[round.dealer]), style="bold underline")
        mistakes = [mistake for mistake in review.mistakes if mistake.seat in reviewed.seats]
        for mistake in mistakes:
            _print_mistake(mistake, names)
        if not mistakes:
            show(words("coach.text.no_slips"))
        show()
        for seat in reviewed.seats:
            show(*_summary_lines(names[seat], review.seats[seat], review.summaries[seat]), sep="\n")
        show("", _accounts([(names[seat], review.seats[seat]) for seat in reviewed.seats]), "", sep="\n")
    for line in left_out_lines(reviewed.record):
        show(line)
    if len(reviewed.reviews) < len(reviewed.record.rounds):
        show(words("coach.text.unfinished"))


def print_costliest(all_reviewed: Sequence[Reviewed], most: int) -> None:
    """Then the habits behind all the mistakes, the costliest first."""
    rounds = [(each, number, review) for each in all_reviewed for number, _, review in each.rounds]
    found = [
        (mistake, each, number)
        for each, number, review in rounds
        for mistake in review.mistakes
        if mistake.seat in each.seats
    ]
    for mistake, each, number in sorted(found, key=lambda entry: -entry[0].given_up)[:most]:
        show(words("coach.text.place", file=printable(each.file), number=number), style="bold")
        _print_mistake(mistake, seat_names(each.record))
    show("" if found else words("coach.text.no_slips"))
    costs, counts = dict[str, float](), Counter[str]()
    for each, _, review in rounds:
        for lesson in (lesson for seat in each.seats for lesson in review.summaries[seat].lessons):
            costs[lesson.topic] = costs.get(lesson.topic, 0) + lesson.given_up
            counts[lesson.topic] += len(lesson.steps)
    for topic in sorted(costs, key=costs.__getitem__, reverse=True):
        advice = words(f"review.lesson.{topic}")
        show(words("coach.text.habit", points=f"{costs[topic]:.1f}", count=counts[topic], advice=advice))


def _print_mistake(mistake: Decision, names: Sequence[str]) -> None:
    played, verdict = " ".join(mistake.played), words(f"coach.verdict.{mistake.verdict}")
    show(words("coach.text.slip", number=mistake.step + 1, name=names[mistake.seat], played=played))
    if mistake.exact:
        cost = words("coach.text.cost_exact", verdict=verdict, points=f"{mistake.given_up:.0f}")
    else:
        cost = words(
            "coach.text.cost", verdict=verdict, points=f"{mistake.given_up:.1f}", noise=f"{mistake.noise:.1f}"
        )
    show(f"  {cost}", style=_COLOURS[mistake.verdict])
    reasons = " ".join(reason.message(language()) for reason in mistake.reasons)
    show(f"  {words('coach.text.better', best=' '.join(mistake.best), reasons=reasons)}")


def _summary_lines(name: str, account: Account, summary: Summary) -> Iterator[str]:
    """The words with which the page opens a review."""
    result, play = summary.headline.split(".")
    given_up = words("review.points", count=max(1, int(account.given_up + 0.5)))
    headline = words(f"review.headline.{play}", count=account.mistakes or account.decisions, points=given_up)
    yield f"{name}: {words(f'review.{result}', count=abs(account.points))}. {headline}"
    if summary.grade:
        yield f"  {summary.grade}/5: {words(f'review.grade.{summary.grade}')}"
    if summary.lessons:
        yield f"  {words('review.moment.lesson')}: {words(f'review.lesson.{summary.lessons[0].topic}')}"


def _accounts(rows: Sequence[tuple[str, Account]]) -> Table:
    columns = [Column(words(f"coach.text.{key}"), justify="right", no_wrap=True) for key in _COLUMNS]
    table = Table(Column(overflow="fold"), *columns, box=None, pad_edge=False)
    for name, account in rows:
        table.add_row(name, *(format(getattr(account, key), style) for key, style in _COLUMNS.items()))
    screen = console()
    table.collapse_padding = screen.measure(table).maximum >= screen.width  # closer columns before a cut name
    return table
