"""Taking off what mail, chat and word processors put around a text and into it. Lines keep their numbers."""

import re

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "[\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\x1a]"
    "|(?<=[\0-\x7f])[\u200c\u200d]++|[\u200c\u200d](?=[\0-\x7f])"  # joiners belong in emoji and some scripts
)
_MARGIN = re.compile(
    r"""^[^\S\n]*+ (?:
          (?: >[^\S\n]*+ )++                                                  # a reply's quotation marks
        | \[ [0-9][0-9\s:/.,apm-]{3,40}+ \] [^\S\n] [^:\[\n]{1,60}+ :         # [9:15, 25/12/2026] Ana:
        | [0-9]{1,4}[/.][0-9/.]{3,8},? [0-9\s:.apm]{4,16}+ - [^:\[\n]{1,60}+ :  # 25/12/26, 9:15 - Ana:
    )""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_MAIL_HEADER = re.compile(r"^(?:mime-version|content-transfer-encoding):", re.MULTILINE | re.IGNORECASE)


def unwrapped(text: str) -> str:
    return _MARGIN.sub("", _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text)))


def is_mail(text: str) -> bool:
    """Whether this is a whole saved message, whose parts may be encoded for transport."""
    return bool(_MAIL_HEADER.search(text.replace("\r", "").partition("\n\n")[0]))


def mail_parts(data: bytes) -> list[bytes]:
    """A saved message's text and attachments, without the copy in HTML."""
    from email import message_from_bytes

    parts = (part for part in message_from_bytes(data).walk() if part.get_content_type() != "text/html")
    return [content for part in parts if isinstance(content := part.get_payload(decode=True), bytes)]
