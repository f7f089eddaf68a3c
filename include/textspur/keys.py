"""Keys are derived from content, so parallel loaders agree without asking each other."""

from hashlib import sha256

import msgspec


def digest(*parts: object) -> str:
    return sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:16]


def key_of(*parts: object) -> int:
    return key_of_hash(digest(*parts))


def key_of_hash(hexadecimal: str) -> int:
    """The first 63 bits: a positive BIGINT in every database."""
    return int(hexadecimal[:16], 16) >> 1
