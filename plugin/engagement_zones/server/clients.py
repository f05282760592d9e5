"""Tells which client a request comes from, with or without a proxy in front."""

from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment

_PROXY_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_FORWARDED", "HTTP_X_REAL_IP")


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_private_peer(environ: WSGIEnvironment) -> bool:
    peer = _address(environ.get("REMOTE_ADDR", ""))
    return peer is not None and not peer.is_global


def client_of(environ: WSGIEnvironment, *, behind_proxy: bool) -> str:
    """Returns the address, or the IPv6 network, that quotas are counted by."""
    address = _address(environ.get("REMOTE_ADDR", ""))
    if behind_proxy and _is_private_peer(environ):
        # Only the last entry was added by the proxy. The client may have sent the others.
        address = _address(environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]) or address
    # One household has a whole /64.
    return str(IPv6Network((int(address), 64), strict=False) if isinstance(address, IPv6Address) else address)


def is_operator(environ: WSGIEnvironment) -> bool:
    """Tells whether the request comes from this machine or its private network, and not through a proxy."""
    return _is_private_peer(environ) and not any(header in environ for header in _PROXY_HEADERS)
