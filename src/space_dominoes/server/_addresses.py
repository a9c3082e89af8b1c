"""The addresses by which this server is reached, and the one to give to friends."""

import ipaddress
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from urllib.parse import urlsplit

import ifaddr

from space_dominoes import SpaceDominoesError
from space_dominoes.rules.errors import quoted
from space_dominoes.tables._errors import TableError

# Nobody on the internet can hold a name with one of these endings, so none can be rebound to this computer.
_PRIVATE_ENDINGS = (".localhost", ".local", ".test", ".example", ".internal", ".home.arpa", ".lan", ".home")
_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "vir",
    "vmnet",
    "vbox",
    "tun",
    "tap",
    "wg",
    "tailscale",
    "hyper-v",
)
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


def public_origin(url: str) -> str:
    """A `--public-url`, as a browser would write it in `Origin`."""
    scheme, _, authority = url.strip().lower().removesuffix("/").partition("://")
    host = host_of(authority)
    if scheme not in _DEFAULT_PORTS or not host or set(authority) & set("/?#@ ") or is_loopback(host):
        raise SpaceDominoesError("bad_public_url", url=url)
    return f"{scheme}://{authority.removesuffix(_DEFAULT_PORTS[scheme])}"


def checked_proxies(proxies: list[str]) -> list[str]:
    """Each `--trusted-proxy`. uvicorn would take a mistyped one for a name, and trust nobody in silence."""
    for proxy in proxies:
        try:
            ipaddress.ip_network(proxy)
        except ValueError:
            raise SpaceDominoesError("bad_proxy", text=quoted(proxy)) from None
    return proxies


def lan_address() -> str | None:
    """This computer's address on the local network, found by listing its interfaces."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL_ADAPTERS)
        for ip in (ipaddress.IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (ip.is_global or ip.is_loopback or ip.is_link_local or ip.is_unspecified):
                # Home routers give out 192.168.x.x; containers and VPNs favour the other ranges.
                found.append((virtual, not str(ip).startswith("192.168."), ip))
    return str(min(found)[-1]) if found else None


@dataclass
class Addresses:
    host: str
    port: int
    public_url: str | None = None
    proxies: tuple[str, ...] = ()
    listen_on: Callable[[str], Awaitable[None]] | None = None
    _opened: set[str] = field(default_factory=set)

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
        return origin in (self.public_url, f"http://{authority}", f"https://{authority}")

    def shareable(self, scheme: str = "http", authority: str = "") -> str | None:
        """Where others can reach the server, given how one visitor did. Never a loopback address."""
        if self.public_url:
            return self.public_url
        host = host_of(authority)
        if host and not is_loopback(host) and not is_wildcard(host):
            return f"{scheme}://{authority}"
        if not is_loopback(self.host) and not is_wildcard(self.host):
            return url_of(self.host, self.port)
        address = lan_address()
        if address and (is_wildcard(self.host) or address in self._opened):
            return url_of(address, self.port)
        return None

    @property
    def can_open_lan(self) -> bool:
        return is_loopback(self.host) and not self.public_url and not self.proxies

    async def open_lan(self) -> None:
        address = lan_address()
        if address is None or self.listen_on is None:
            raise TableError("no_network")
        if address not in self._opened:
            self._opened.add(address)
            try:
                await self.listen_on(address)
            except OSError as error:
                self._opened.discard(address)
                raise TableError("no_network") from error

    async def opened_to_lan(self) -> str | None:
        """Let the local network in, if there is one, and give the page's address on it."""
        if is_loopback(self.host):
            with suppress(TableError):
                await self.open_lan()
        base = self.shareable()
        return base and f"{base}/"
