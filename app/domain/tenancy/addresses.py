"""Which addresses the service may call on a tenant's behalf.

The lists follow IANA's registries of special-purpose addresses. They are spelt out because
`is_global` differs between Python's patch releases, and takes multicast and NAT64 for public.
"""

from collections.abc import Collection
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator

from app.domain.errors import Invalid
from app.domain.fields import Line

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

NOT_PUBLIC = "is not a public address, and RECOLLECT_ALLOWED_NETWORKS does not allow it"

_SPECIAL_V4 = [
    IPv4Network(network)
    for network in (
        *("0.0.0.0/8", "127.0.0.0/8"),  # this host
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"),  # private
        "100.64.0.0/10",  # carrier-grade NAT
        "169.254.0.0/16",  # link-local, with most clouds' metadata services
        "168.63.129.16/32",  # Azure's host agent, which has a public number
        *("192.0.0.0/24", "192.88.99.0/24", "198.18.0.0/15"),  # protocols, relays, benchmarks
        *("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24"),  # documentation
        *("224.0.0.0/4", "240.0.0.0/4"),  # multicast, reserved and broadcast
    )
]
_GLOBAL_UNICAST = IPv6Network("2000::/3")
# Protocols, Teredo among them, and documentation.
_SPECIAL_V6 = [IPv6Network(network) for network in ("2001::/23", "2001:db8::/32", "3fff::/20")]
_NAT64 = IPv6Network("64:ff9b::/96")


def is_public(address: Address) -> bool:
    """An IPv6 address that leads to an IPv4 one is only as public as that."""
    if isinstance(address, IPv4Address):
        return not any(address in network for network in _SPECIAL_V4)
    if address.scope_id:
        return False
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    if inner := address.ipv4_mapped or address.sixtofour:
        return is_public(inner)
    return address in _GLOBAL_UNICAST and not any(address in network for network in _SPECIAL_V6)


def may_call(address: Address, allowed: Collection[Network]) -> bool:
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    return is_public(address) or any(address in network for network in allowed)


def web_url(text: str) -> str:
    if not text.isprintable() or " " in text or "\\" in text:
        raise ValueError("must have no spaces, backslashes or control characters")
    try:
        parts = urlsplit(text)
        port = parts.port
        (parts.hostname or "").encode("idna")
    except ValueError:
        raise ValueError("has a host or a port that is not valid") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or port == 0:
        raise ValueError("must be an http or https URL, such as https://example.com/path")
    if "@" in parts.netloc:
        raise ValueError("must not hold a user name or a password")
    return text


WebUrl = Annotated[Line, AfterValidator(web_url)]


def require_callable(url: str, allowed: Collection[Network]) -> None:
    """Tells a caller early. A name can be judged only when it is resolved, at each call."""
    host = urlsplit(url).hostname or ""
    try:
        addresses = [
            ip_address(a) for a in (("127.0.0.1", "::1") if host == "localhost" else [host])
        ]
    except ValueError:
        return
    if not any(may_call(address, allowed) for address in addresses):
        raise Invalid(f"url: its host {NOT_PUBLIC}")
