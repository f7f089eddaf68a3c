"""Bytes to text."""


def decode(data: bytes) -> str | None:
    """The text without its byte order mark, or None if the bytes are no text."""
    import chardet

    encoding = chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True)["encoding"]
    return data.decode(encoding, "replace") if encoding else None
