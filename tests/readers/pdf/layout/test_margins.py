import pytest

from tests.readers.pdf.layout.typesetting import justified, line, page, prose, texts


def book(extras, count=4):
    return [page(*justified(prose(n), 100), *extras(n + 1)) for n in range(count)]


@pytest.mark.parametrize(
    "margins",
    [
        lambda n: [line(str(n + 40), 770, 245)],
        lambda n: [line(["i", "ii", "iii", "iv"][n - 1], 770, 245)],
        lambda n: [line(f"- {n} -", 50, 240)],
        lambda n: [line(f"Seite {n} von 4", 770)],
        lambda n: [line("Examples 2020", 50), line(str(n), 770)],
        lambda n: [line(f"Section {'ABCD'[n - 1]} {n}", 50, right=450)],
        lambda n: [line("A University", 40), line("A Faculty", 52), line(f"Draft | {n}", 770)],
    ],
)
def test_heads_and_numbers_go(margins):
    assert texts(*book(margins)) == [prose(n) for n in range(4)]


@pytest.mark.parametrize(
    "head",
    [
        lambda n: [line("A. Author 1" if n == 1 else "2 A Journal", 50, right=450)],
        lambda n: [line("A. Author" if n == 1 else "A Journal", 50, 50 if n == 1 else 400)],
    ],
)
def test_two_pages_with_different_heads(head):
    assert texts(*book(head, 2)) == [prose(0), prose(1)]


@pytest.mark.parametrize(
    "own",
    [
        lambda n: line(f"Exercise {n}", 60),
        lambda n: line(f"Chapter {n}", 60, size=20),
        lambda n: line(["Aims", "Method", "Results", "Outlook"][n - 1], 60),
        lambda n: line(f"{n} See the same work.", 760, size=8),
    ],
)
def test_headings_and_notes_at_the_edge_stay(own):
    found = texts(*book(lambda n: [own(n)]))
    assert all(own(n).text in found for n in range(1, 5))


def test_a_note_close_above_the_page_number_stays():
    found = texts(*book(lambda n: [line("7 A note", 758, size=8)] * (n == 2) + [line(str(n), 770)]))
    assert sorted(found) == sorted(["7 A note", *map(prose, range(4))])


def test_the_only_line_of_each_page_stays():
    assert texts(*[page(line("The same words.", 60))] * 3) == ["The same words."] * 3
