"""When so much of a file is pictures of pages that it does not count as read."""

# A signed declaration and a few full-page figures are usual in a thesis.
_ALWAYS_USUAL, _NEVER_USUAL, _USUAL_SHARE = 2, 10, 0.2
_CHARACTERS_A_PAGE = 2000
# Less text than this between two pictures is not even a caption.
_SHORTEST_CAPTION = 20
# A cover's worth of text, and less than a caption and a sentence for each picture.
_COVER, _TEXT_A_PICTURE = 200, 100


def is_much_scanned(scanned: int, pages: int) -> bool:
    return scanned >= _NEVER_USUAL or scanned > max(_ALWAYS_USUAL, _USUAL_SHARE * pages)


def unread_pictures(length: int, large: int, page_sized: list[int]) -> int:
    """How many pictures seem to stand in for text in a file without pages; 0 if that is usual.

    `large` counts the pictures with enough bytes for a page. `page_sized` has the offsets of
    those that are shown as large as one, where the format tells.
    """
    if large > _ALWAYS_USUAL and length < _COVER + _TEXT_A_PICTURE * large:
        return large
    if length < _COVER:
        return len(page_sized)
    # Scans come in a row, and figures have text between them.
    close = [
        at
        for at in range(1, len(page_sized))
        if page_sized[at] - page_sized[at - 1] < _SHORTEST_CAPTION
    ]
    scanned = len({*close, *(at - 1 for at in close)})
    return scanned if is_much_scanned(scanned, scanned + length // _CHARACTERS_A_PAGE) else 0
