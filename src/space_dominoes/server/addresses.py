"""The addresses by which this server is reached, and the one to give to friends."""

import ipaddress
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from urllib.parse import urlsplit

from space_dominoes import SpaceDominoesError
from space_dominoes.rules.errors import quoted
from space_dominoes.server import _network
from space_dominoes.tables.errors import RefusalError

# Nobody on the internet can hold a name with one of these endings, so none can be rebound to this computer.
_PRIVATE_ENDINGS = (".localhost", ".local", ".test", ".example", ".internal", ".home.arpa", ".lan", ".home")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


@lru_cache(maxsize=1024)  # every request asks, and parsing is slow
def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip


def is_loopback(host: str) -> bool:
    ip = _ip(host)
    return ip.is_loopback if ip else host == "localhost" or host.endswith(".localhost")


def is_wildcard(host: str) -> bool:
    ip = _ip(host)
    return ip is not None and ip.is_unspecified


def host_of(authority: str) -> str:
    """The name or address in `host:port`, or nothing if it is malformed."""
    try:
        return (urlsplit(f"//{authority}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def checked_public_url(url: str) -> str:
    """A `--public-url` with no final slash, and its origin as a browser would write it."""
    scheme, _, rest = url.strip().rstrip("/").partition("://")
    authority, slash, path = rest.partition("/")
    scheme, authority, host = scheme.lower(), authority.lower(), host_of(authority)
    plain = not set(authority) & set("?#@ ") and re.fullmatch(r"(/[\w~-][\w.~-]*)*", slash + path, re.ASCII)
    if scheme not in _DEFAULT_PORTS or not host or not plain or is_loopback(host):
        raise SpaceDominoesError("bad_public_url", url=url)
    return f"{scheme}://{authority.removesuffix(_DEFAULT_PORTS[scheme])}{slash}{path}"


def checked_proxies(proxies: list[str]) -> list[str]:
    """Each `--trusted-proxy`. uvicorn would take a mistyped one for a name, and trust nobody in silence."""
    for proxy in proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            raise SpaceDominoesError("bad_proxy", text=quoted(proxy)) from None
    return proxies


@dataclass
class Addresses:
    host: str
    port: int
    public_url: str | None = None
    proxies: tuple[str, ...] = ()
    listen_on: Callable[[str], Awaitable[None]] | None = None
    _opened: set[str] = field(default_factory=set)
    _chosen: str | None = None

    @cached_property
    def prefix(self) -> str:
        """The public address's path. A proxy may pass it on or take it off."""
        return urlsplit(self.public_url or "").path

    def accepts_host(self, authority: str) -> bool:
        """Whether a request may name this `Host`. A server that only this computer or its network
        should reach refuses public names, which a hostile site could point at it (DNS rebinding)."""
        if self.proxies or not is_loopback(self.host):
            return True
        host = host_of(authority)
        if "." not in host or host.endswith(_PRIVATE_ENDINGS) or _ip(host):
            return True
        return self.public_url is not None and host == urlsplit(self.public_url).hostname

    def accepts_origin(self, origin: str, authority: str) -> bool:
        """Whether a page from `origin` is our own."""
        origin, authority = origin.lower(), authority.lower()
        public = self.public_url and self.public_url.removesuffix(self.prefix)
        return origin in (public, f"http://{authority}", f"https://{authority}")

    def shareable(self, scheme: str = "http", authority: str = "") -> str | None:
        """Where others can reach the server, given how one visitor did. Never a loopback address."""
        if self.public_url:
            return self.public_url
        host = host_of(authority)
        if host and not is_loopback(host) and not is_wildcard(host):
            return f"{scheme}://{authority}"
        if not is_loopback(self.host) and not is_wildcard(self.host):
            return url_of(self.host, self.port)
        reachable = [each for each in self._networks() if is_wildcard(self.host) or each in self._opened]
        return url_of(reachable[0], self.port) if reachable else None

    def other_networks(self) -> list[str]:
        """This computer's addresses besides the one that is shared, in case friends cannot reach that."""
        shared = host_of((self.shareable() or "").partition("//")[2])
        return [address for address in self._networks() if address != shared]

    def _networks(self) -> list[str]:
        return sorted(_network.lan_addresses(), key=lambda address: address != self._chosen)

    @property
    def can_open_lan(self) -> bool:
        return is_loopback(self.host) and not self.public_url and not self.proxies

    async def open_lan(self, address: str | None = None) -> None:
        known = self._networks()
        address = address or next(iter(known), None)
        if address is None or address not in known or self.listen_on is None:
            raise RefusalError("no_network")
        if address not in self._opened:
            self._opened.add(address)
            try:
                await self.listen_on(address)
            except OSError as error:
                self._opened.discard(address)
                raise RefusalError("no_network") from error
        self._chosen = address

    async def opened_to_lan(self) -> str | None:
        """Let the local network in, if there is one, and give the page's address on it."""
        if is_loopback(self.host):
            with suppress(RefusalError):
                await self.open_lan()
        base = self.shareable()
        return base and f"{base}/"
