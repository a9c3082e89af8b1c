"""Table ids, seat tokens and seat codes: made from the system's randomness, and stored only as hashes."""

import hashlib
import re
import secrets

# No 0, O, 1, I or L, which are misread from another screen.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

TABLE_ID = re.compile("[0-9a-z]{26}")


def _letters(count: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(count))


def new_table_id() -> str:
    """128 bits, with no punctuation that a chat app would cut from the end of a link."""
    return _letters(26).lower()


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_device() -> str:
    return secrets.token_hex(6)


def new_code() -> str:
    return f"{_letters(4)}-{_letters(4)}"


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def hashed_code(code: str) -> str:
    """The same, however the code was typed."""
    return hashed("".join(filter(str.isalnum, code)).upper())


def for_logs(table_id: str) -> str:
    """Enough of an id to follow a table through the logs, and too little to join it."""
    return table_id[:8]
