"""`space-dominoes replay`."""

from space_dominoes.cli._console import (
    LanguageOption,
    RecordArgument,
    console,
    read_record,
    seat_names,
    words,
)


def replay(file: RecordArgument, lang: LanguageOption = None) -> None:
    """Print a game record, move by move."""
    from rich.text import Text

    from space_dominoes import Round
    from space_dominoes.cli._narration import chain, dots, labelled, move_line, result_lines, score_lines

    record = read_record(file)
    names, show = seat_names(record), console().print
    for number, round in enumerate(record.rounds, record.first_number):
        opening = Round.from_deck(round.deck, round.players, round.dealer, round.rules)
        show(words("terminal.round", number=number, name=names[round.dealer]), style="bold underline")
        for name, hand in zip(names, opening.hands, strict=True):
            show(Text.assemble(f"  {name}: ", dots(" ".join(hand))))
        show(labelled("terminal.chain", chain(opening)))
        for step in round.steps():
            show(move_line(step, names))
        show(labelled("terminal.chain", chain(round)))
        show(*result_lines(round.view(None), names), "", sep="\n")
    if record.match:
        show(*score_lines(record.match, names), sep="\n")
        if not record.match.over:
            show(words("terminal.unfinished_match"))
