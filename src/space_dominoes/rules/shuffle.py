"""The one shuffle, for seeds and secrets alike, and the proof that a deal was fair."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass

from space_dominoes.rules.card import DECK, Card
from space_dominoes.rules.errors import SpaceDominoesError, integer, quoted

CONTRIBUTION = r"[0-9a-z][0-9a-z_-]{0,127}"
"""Lower case, so that a record means the same in any letter case."""

LONGEST_CHAIN = 12
"""The most deals that one commitment stands for."""

_SEED_BITS = 256


def digest(text: str) -> str:
    from hashlib import sha256  # OpenSSL is slow to load, and only dealing needs it

    return sha256(text.encode()).hexdigest()


def shuffle(key: str) -> tuple[Card, ...]:
    """The 40 cards, sorted by the SHA-256 of `KEY:NAME`."""
    from hashlib import sha256

    return tuple(sorted(DECK, key=lambda card: sha256(f"{key}:{card}".encode()).digest()))


def first_dealer(key: str, players: int) -> int:
    """The SHA-256 of `KEY:dealer`, as a number, modulo the players."""
    return int(digest(f"{key}:dealer"), 16) % players


def new_secret() -> str:
    """256 bits from the operating system, in hexadecimal."""
    return os.urandom(32).hex()


def secret_chain(last: str, deals: int) -> tuple[str, ...]:
    """Secrets to reveal in order. Each is the commitment to the next, so one commitment fixes them all."""
    return (*secret_chain(digest(last), deals - 1), last) if deals > 1 else (last,)


def seed_key(seed: int | None) -> str:
    """The key that a seed stands for; with no seed, one that nobody can guess."""
    if seed is None:
        return new_secret()
    number = integer(seed)
    if number is None or abs(number) > 2**_SEED_BITS:
        high = f"2**{_SEED_BITS}"
        raise SpaceDominoesError(
            "out_of_range", setting="seed", value=quoted(seed), low=f"-{high}", high=high
        )
    return f"seed:{number}"


@dataclass(frozen=True, slots=True)
class Proof:
    """The server's secret and the players' contributions (empty for none): all that decides a deal."""

    secret: str
    contributions: tuple[str, ...]

    def __post_init__(self) -> None:
        if not re.fullmatch("[0-9a-f]{64}", self.secret):
            raise SpaceDominoesError("not_a_digest", text=quoted(self.secret))
        for contribution in self.contributions:
            if contribution and not re.fullmatch(CONTRIBUTION, contribution):
                raise SpaceDominoesError("not_a_contribution", text=quoted(contribution))

    @property
    def commitment(self) -> str:
        """Published before anyone contributes: it fixes the secret without showing it."""
        return digest(self.secret)

    @property
    def key(self) -> str:
        return f"deal:{self.secret}:{','.join(self.contributions)}"

    @property
    def deck(self) -> tuple[Card, ...]:
        return shuffle(self.key)

    @property
    def first_dealer(self) -> int:
        """Who deals a match's first round. A server free to choose could choose who gets which hand."""
        return first_dealer(self.key, len(self.contributions))
