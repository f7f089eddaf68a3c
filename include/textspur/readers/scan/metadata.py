"""What an image file says about itself: Exif or TIFF tags, PNG's text, and XMP."""

import re
from datetime import datetime
from typing import Any

from PIL import ExifTags, Image

from textspur.document import Metadata
from textspur.readers.cleaning import clean_value
from textspur.readers.dates import parse_date
from textspur.readers.pdf.file import tolerated

_EXIF_DAY = re.compile(r"\A(\d{4}):(\d\d):(\d\d)")
# Windows writes these as UTF-16.
_WIDE_TAGS = ("XPTitle", "XPComment", "XPAuthor", "XPKeywords", "XPSubject")
_XMP_KEYS = ("xmp", "XML:com.adobe.xmp")


def read_metadata(image: Image.Image) -> Metadata:
    tags, xmp = _tags(image), _xmp(image)
    notes = {
        clean_value(key): clean_value(value)
        for key, value in image.info.items()
        if isinstance(value, str) and key not in (*_XMP_KEYS, "compression")
    }
    known: dict[Any, Any] = xmp | notes | tags

    def values(*keys: str) -> list[str]:
        found: Any = next(filter(None, map(known.get, keys)), [])
        items = found if isinstance(found, list) else [found]
        return [item for item in items if isinstance(item, str)]

    def first(*keys: str) -> str | None:
        return next(iter(values(*keys)), None)

    def parts(*keys: str) -> list[str]:
        return [part.strip() for item in values(*keys) for part in item.split(";") if part.strip()]

    def date(tag: str, offset: str, *keys: str) -> datetime | None:
        if tag in tags:
            return parse_date(_EXIF_DAY.sub(r"\1-\2-\3", tags[tag]) + tags.get(offset, ""))
        return parse_date(first(*keys) or "")

    title = first("XPTitle", "Title", "dc:title", "DocumentName")
    return Metadata(
        title=title,
        title_source="metadata" if title else None,
        authors=parts("Artist", "XPAuthor", "Author", "dc:creator"),
        subject=first("XPSubject", "ImageDescription", "Description", "dc:description"),
        keywords=parts("XPKeywords", "dc:subject"),
        application=first("Software", "xmp:CreatorTool"),
        producer=" ".join(values("Make") + values("Model")) or None,
        created=date("DateTimeOriginal", "OffsetTimeOriginal", "Creation Time", "xmp:CreateDate"),
        modified=date("DateTime", "OffsetTime", "xmp:ModifyDate"),
        raw={"exif": tags, "text": notes, "xmp": xmp},
    )


def _tags(image: Image.Image) -> dict[str, str]:
    tags = {}
    with tolerated():
        # PNG's own method would decode the pixels, to see whether more follows them.
        exif = Image.Image.getexif(image)
        for number, value in [*exif.items(), *exif.get_ifd(ExifTags.IFD.Exif).items()]:
            name = ExifTags.TAGS.get(number, str(number))
            if name in _WIDE_TAGS:
                tags[name] = clean_value(bytes(value).decode("utf-16-le", "replace"))
            elif isinstance(value, str):
                tags[name] = clean_value(_as_written(value))
    return {name: value for name, value in tags.items() if value}


def _as_written(value: str) -> str:
    """Pillow reads a tag as Latin-1, and most programs write UTF-8."""
    try:
        return value.encode("latin-1").decode()
    except UnicodeError:
        return value


def _xmp(image: Image.Image) -> dict[str, Any]:
    if packet := image.info.get("xmp"):
        from textspur.readers.pdf.xmp import read_xmp

        with tolerated():
            return read_xmp(packet)
    return {}
