"""An invite link, read as tolerantly as `page/ui/links.js` reads it, and the addresses of its table."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from space_dominoes import SpaceDominoesError
from space_dominoes.rules.errors import quoted

_LINK = re.compile(
    r"[\s<(\[\"'`*_“‘«]*"
    r"(?:(?P<scheme>https?)://)?"
    r"(?P<site>(?:[\w.-]+|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?(?:/[\w.~-]+)*?)"
    r"(?:/index\.html)?/?(?:\?[^#\s]*)?"
    r"#!?/?t/(?P<table>[0-9a-z]{1,64})(?![0-9a-z])",
    re.IGNORECASE | re.ASCII,
)
_LAST_PORT = 65_535
_CUT_ID = re.compile("[2-9a-hjkmnp-z]{1,25}", re.IGNORECASE)


class Invite(NamedTuple):
    server: str
    table: str

    @staticmethod
    def parse(link: str) -> "Invite":
        found = _LINK.match(unquote(link))
        if not found or int(found["port"] or 0) > _LAST_PORT:
            raise SpaceDominoesError("not_an_invite", text=quoted(link))
        if _CUT_ID.fullmatch(found["table"]):
            raise SpaceDominoesError("link_cut")
        return Invite(f"{(found['scheme'] or 'http').lower()}://{found['site']}", found["table"].lower())

    @property
    def api(self) -> str:
        return f"{self.server}/api/tables/{self.table}"

    @property
    def socket(self) -> str:
        return f"ws{self.api.removeprefix('http')}/live"
