from contextlib import ExitStack

from tests.readers.pdf.making import EXTRA, pdf, picture, read, show
from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.groups import open_group


def group_size(data, room=10**6):
    with PdfFile(data) as file, ExitStack() as stack:
        return len(open_group(file, 0, room, stack).pages)


def test_pages_keep_their_order_and_their_numbers_across_groups():
    pages = [show("word " * number + "end.", y=400, size=4) for number in range(50)]
    pages[20] += show("filler words", y=300, state="1 g")
    document = read(pdf(*pages))
    ends = [*document.page_starts[1:], None]
    texts = [document.text[a:b] for a, b in zip(document.page_starts, ends, strict=True)]
    assert [text.count("word") for text in texts] == list(range(50))
    assert (len(texts), document.flags[0].pages) == (50, [21])


def test_a_group_ends_where_the_room_for_characters_does():
    data = pdf(*[show("ten signs.")] * 5)
    assert (group_size(data), group_size(data, room=15)) == (5, 2)


def test_a_page_with_a_large_picture_ends_its_group():
    resources = f"/XObject<</P {EXTRA} 0 R>>"
    assert group_size(pdf("", "/P Do", "", extra=[picture(b"", 5000)], resources=resources)) == 2
