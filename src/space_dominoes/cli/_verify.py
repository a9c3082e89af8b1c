"""`space-dominoes verify`."""

from typing import Annotated

import typer

from space_dominoes.cli._console import LanguageOption, RecordArgument, left_out_lines, read_record, words
from space_dominoes.records import origins_of
from space_dominoes.rules.errors import SpaceDominoesError, quoted
from space_dominoes.rules.shuffle import LONGEST_CHAIN, secret_chain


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
    # A tournament's stage has one commitment for all its deals.
    kept = [
        set(secret_chain(origin.proof.commitment, LONGEST_CHAIN if origin.duplicate else 1))
        if origin.proof
        else set()
        for origin in origins_of(record)
    ]
    if broken := sorted(promised.difference(*kept)):
        raise SpaceDominoesError("commitment_not_kept", commitment=quoted(broken[0]))
    for number, proof, commitments in zip(record.numbers, proofs, kept, strict=True):
        if proof is None:
            print(words("terminal.verify.no_proof", number=number))
        else:
            verdict = "promised" if commitments & promised else "consistent"
            given = sum(map(bool, proof.contributions))
            print(words(f"terminal.verify.{verdict}", number=number, commitment=proof.commitment), end=" ")
            print(words("terminal.verify.contributed", count=given, players=len(proof.contributions)))
    print(*left_out_lines(record), words("terminal.verify.done"), sep="\n")
