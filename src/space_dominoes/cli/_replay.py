"""`space-dominoes replay`."""

from space_dominoes.cli._console import (
    LanguageOption,
    RecordArgument,
    console,
    left_out_lines,
    printable,
    read_record,
    seat_names,
    words,
)
from space_dominoes.records import origins_of


def replay(file: RecordArgument, lang: LanguageOption = None) -> None:
    """Print a game record, move by move."""
    from rich.text import Text

    from space_dominoes import Round
    from space_dominoes.cli._narration import chain, dots, labelled, move_line, result_lines, score_lines

    record = read_record(file)
    names, show = seat_names(record), console().print
    for number, round, origin in zip(record.numbers, record.rounds, origins_of(record), strict=True):
        opening = Round.from_deck(round.deck, round.players, round.dealer, round.rules)
        show(words("terminal.round", number=number, name=names[round.dealer]), style="bold underline")
        for name, hand in zip(names, opening.hands, strict=True):
            show(Text.assemble(f"  {name}: ", dots(" ".join(hand))))
        show(labelled("terminal.chain", chain(opening)))
        for step in round.steps():
            show(move_line(step, names))
        show(labelled("terminal.chain", chain(round)))
        for name, level in zip(names, origin.bot_played, strict=False):
            if level:
                show(words("terminal.bot_played", name=name, level=printable(level)))
        if legal := " ".join(round.legal_moves()):
            held = " ".join(round.hands[round.turn])
            show(words("terminal.to_move", name=names[round.turn], hand=held, legal=legal))
        show(*result_lines(round.view(None), names), "", sep="\n")
    for line in left_out_lines(record):
        show(line)
    if record.match:
        show(*score_lines(record.match, names), sep="\n")
        if not record.match.over:
            show(words("terminal.unfinished_match"))
