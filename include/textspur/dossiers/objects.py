"""Where the files of articles and pages lie in storage. All images are JPEG."""

from textspur.storage.contents import original_key

THUMBNAIL, VIEW, TITLE_REGION = "thumbnail.jpg", "view.jpg", "title.jpg"


def pdf_key(sha256: str) -> str:
    """An article's searchable PDF stands in for the original that other documents have."""
    return original_key(sha256)


def tei_key(submission_key: int) -> str:
    """It names the dossier, so the same pages in two dossiers have one each."""
    name = f"{submission_key:016x}"
    return f"clippings/tei/{name[-2:]}/{name}.xml"


def file_prefix(sha256: str) -> str:
    """A file of pages, and everything that was made of it."""
    return f"clippings/files/{sha256[:2]}/{sha256}"


def file_key(sha256: str) -> str:
    return f"{file_prefix(sha256)}/original"


def page_prefix(sha256: str, frame: int) -> str:
    return f"{file_prefix(sha256)}/{frame}"


def page_object(sha256: str, frame: int, edition: str, name: str) -> str:
    return f"{page_prefix(sha256, frame)}/{edition}/{name}"


def picture_name(index: int, *, small: bool = False) -> str:
    return f"picture-{index}{'-small' * small}.jpg"


def exported_name(page_name: str) -> str:
    """With the suffix kept, since 1.jpg and 1.png may be two pages."""
    return page_name.replace("#", "-")


def exported_picture(page_name: str, index: int) -> str:
    """As the TEI refers to it."""
    return f"{exported_name(page_name)}.{picture_name(index)}"
