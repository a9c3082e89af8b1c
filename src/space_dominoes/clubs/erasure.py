"""Erasing the name of a member who has left, which is the one change ever made to a stored row."""

import msgspec

from space_dominoes import words

FORMER_MEMBER = words.say("app.former_member")
"""The page shows it in the reader's language."""


def as_stored(name: str) -> str:
    """A name as it stands in the JSON of a member, a seat or an entrant, and nowhere else.

    Quotes inside a text are escaped, and a bot's `token_hash` is null, so neither can be mistaken for it.
    """
    return f'"name":{msgspec.json.encode(name).decode()},"token_hash":"'
