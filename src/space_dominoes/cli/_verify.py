"""`space-dominoes verify`."""

from typing import Annotated

import typer

from space_dominoes.cli._console import LanguageOption, RecordArgument, left_out_lines, read_record, words
from space_dominoes.records import origins_of
from space_dominoes.rules.errors import SpaceDominoesError, quoted


def verify(
    file: RecordArgument,
    commitment: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HEX", help="A commitment that you saw before a deal. Repeat it for more rounds."
        ),
    ] = None,
    lang: LanguageOption = None,
) -> None:
    """Check a record's moves, scores and deals, offline."""
    record = read_record(file)  # reading checks all that a record says about itself
    promised = {text.strip().lower() for text in commitment or []}
    proofs = [origin.proof for origin in origins_of(record)]
    if broken := sorted(promised - {proof.commitment for proof in proofs if proof}):
        raise SpaceDominoesError("commitment_not_kept", commitment=quoted(broken[0]))
    for number, proof in zip(record.numbers, proofs, strict=True):
        if proof is None:
            print(words("terminal.verify.no_proof", number=number))
        else:
            verdict = "promised" if proof.commitment in promised else "consistent"
            given = sum(map(bool, proof.contributions))
            print(words(f"terminal.verify.{verdict}", number=number, commitment=proof.commitment), end=" ")
            print(words("terminal.verify.contributed", count=given, players=len(proof.contributions)))
    print(*left_out_lines(record), words("terminal.verify.done"), sep="\n")
