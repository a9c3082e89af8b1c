"""Table ids, seat tokens and seat codes: nobody can guess them, and only their hashes are stored.

Ids and tokens follow from a key. A client that sends the key itself can repeat its request, and get the
same table or seat again instead of a second one.
"""

import hashlib
import re
import secrets

# No 0, O, 1, I or L, which are misread from another screen.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_ID_LETTERS = 26

TABLE_ID = re.compile(f"[0-9a-z]{{{_ID_LETTERS}}}")


def _letters(number: int, count: int) -> str:
    return "".join(_ALPHABET[number // len(_ALPHABET) ** place % len(_ALPHABET)] for place in range(count))


def new_key() -> str:
    return secrets.token_hex(32)


def table_id_of(key: str) -> str:
    """128 bits, with no punctuation that a chat app would cut from the end of a link."""
    return _letters(int(hashed(f"table:{key}"), 16), _ID_LETTERS).lower()


def token_of(key: str, table_id: str, nth: int = 0) -> str:
    return hashed(f"token:{table_id}:{nth}:{key}")[:43]


def new_device() -> str:
    return secrets.token_hex(6)


def new_code() -> str:
    letters = _letters(secrets.randbits(128), 8)
    return f"{letters[:4]}-{letters[4:]}"


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def hashed_code(code: str) -> str:
    """The same, however the code was typed."""
    return hashed("".join(filter(str.isalnum, code)).upper())


def abridged(table_id: str) -> str:
    """Enough of an id to follow a table through the diagnostics, and too little to join it."""
    return table_id[:8]
