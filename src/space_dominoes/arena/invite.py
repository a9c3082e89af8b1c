"""An invite link, and the addresses of the table that it names."""

import re
from typing import NamedTuple

from space_dominoes import SpaceDominoesError
from space_dominoes.rules.errors import quoted

_LINK = re.compile(
    r"(?:(?P<scheme>https?)://)?"
    r"(?P<site>(?:[\w.-]+|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?(?:/[\w.~-]+)*)/?(?:\?[^#\s]*)?"
    r"#/t/(?P<table>[\w-]{1,64})/?",
    re.IGNORECASE | re.ASCII,
)
_LAST_PORT = 65_535


class Invite(NamedTuple):
    server: str
    table: str

    @staticmethod
    def parse(link: str) -> "Invite":
        found = _LINK.fullmatch(link.strip().strip("<>"))
        if not found or int(found["port"] or 0) > _LAST_PORT:
            raise SpaceDominoesError("not_an_invite", text=quoted(link))
        return Invite(f"{(found['scheme'] or 'http').lower()}://{found['site']}", found["table"])

    @property
    def api(self) -> str:
        return f"{self.server}/api/tables/{self.table}"

    @property
    def socket(self) -> str:
        return f"ws{self.api.removeprefix('http')}/live"
