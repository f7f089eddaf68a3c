"""Where the files of articles and pages lie in storage. All images are JPEG."""

from textspur.storage.contents import original_key


def pdf_key(sha256: str) -> str:
    """An article's searchable PDF stands in for the original that other documents have."""
    return original_key(sha256)


def tei_key(sha256: str) -> str:
    return f"clippings/articles/{sha256[:2]}/{sha256}.xml"


def pages_prefix(sha256: str) -> str:
    """Everything that was made of the pages in one file."""
    return f"clippings/pages/{sha256[:2]}/{sha256}"


def page_object(sha256: str, images: str, name: str) -> str:
    return f"{pages_prefix(sha256)}/{images}/{name}"


def picture_name(index: int, *, small: bool = False) -> str:
    return f"picture-{index}{'-small' * small}.jpg"


THUMBNAIL, VIEW, TITLE_REGION = "thumbnail.jpg", "view.jpg", "title.jpg"
