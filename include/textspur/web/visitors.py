"""The one exception to the login: the reading room, while a clipping collection is public."""

from collections import Counter
from ipaddress import IPv6Address, IPv6Network, ip_address
from time import monotonic

from fastapi import Request
from starlette.routing import get_route_path

from textspur.warehouse.orders_terms import public_collections
from textspur.web.context import is_under
from textspur.web.problem import Problem

# From one address. A page loads many images.
PAGES_A_MINUTE, IMAGES_A_MINUTE = 120, 3_000


class Turnstile:
    """Counts this process's requests, and forgets them each minute. Only the event loop uses it."""

    def __init__(self) -> None:
        self._minute, self._counts = 0, Counter[tuple[str, bool]]()

    def admit(self, request: Request) -> None:
        if (minute := int(monotonic() // 60)) != self._minute:
            self._minute, self._counts = minute, Counter()
        is_image = is_under(request, "/room/images") or is_under(request, "/static")
        client = sender(request), is_image
        self._counts[client] += 1
        if self._counts[client] > (IMAGES_A_MINUTE if is_image else PAGES_A_MINUTE):
            raise Problem(429)


def is_in_room(request: Request) -> bool:
    return is_under(request, "/room") or get_route_path(request.scope) == "/static/room.css"


def is_room_open(request: Request) -> bool:
    with request.app.state.workspace.warehouse.reading() as connection:
        return bool(public_collections(connection))


def sender(request: Request) -> str:
    """In IPv6 one subscriber has a whole /64."""
    host = request.client.host if request.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host
