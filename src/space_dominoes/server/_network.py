"""This computer's addresses on local networks."""

import ipaddress
import re
import socket

import ifaddr

_TUNNELS = re.compile(r"tun|tap|wg|tailscale|ppp|vpn|wireguard|^zt", re.IGNORECASE)
_VIRTUAL = re.compile(r"docker|br-|br\d|bridge|veth|vir|vmnet|vbox|hyper-v", re.IGNORECASE)
_NOWHERE = ("192.0.2.1", 9)  # reserved for documentation, so only the default route leads there


def lan_addresses() -> list[str]:
    """The likeliest for a phone to reach comes first: the default route's, unless that is a VPN."""
    default, found = _default_route_address(), []
    for adapter in ifaddr.get_adapters():
        tunnel, virtual = (bool(kind.search(adapter.nice_name)) for kind in (_TUNNELS, _VIRTUAL))
        for ip in (ipaddress.IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str)):
            if not (ip.is_global or ip.is_loopback or ip.is_link_local or ip.is_unspecified):
                # Home routers give out 192.168.x.x; containers and VPNs favour the other ranges.
                found.append((tunnel, str(ip) != default, virtual, not str(ip).startswith("192.168."), ip))
    return [str(ip) for *_, ip in sorted(found)]


def _default_route_address() -> str | None:
    """Connecting a datagram socket sends nothing: it only has the system choose a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_NOWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None
