import pytest

from tests.readers.pdf.making import pdf, read, show

LINE = "and the river carries sand and gravel down to the wide plain"
TEXT = " ".join([LINE] * 20)


def page(beside, line=LINE, before=True):
    rows = [(beside(n, 600 - 14 * n), show(line, 150, 600 - 14 * n)) for n in range(1, 21)]
    return "".join("".join(row if before else row[::-1]) for row in rows)


def numbers(step):
    return lambda n, y: show(n + 100, 130, y, 6) if n % step == 0 else ""


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_leave_the_text(step):
    assert read(pdf(page(numbers(step)))).text == TEXT


def test_line_numbers_that_the_file_has_apart_leave_the_text():
    column = "".join(numbers(1)(n, 600 - 14 * n) for n in range(1, 21))
    assert read(pdf(page(lambda n, y: "") + column)).text == TEXT


@pytest.mark.parametrize(
    "line", ["x[i] = f(a, b) + g(c[0], d[1]) * h(e) - k(2, 3) / m(n);", f"Item {LINE}."]
)
def test_listings_and_lists_keep_their_numbers(line):
    assert "107 " + line in read(pdf(page(numbers(1), line))).text


@pytest.mark.parametrize("x", [70, 460])
@pytest.mark.parametrize("before", [True, False])
def test_a_note_in_the_margin_cuts_no_sentence(x, before):
    def note(n, y):
        return show("Side note", x, y) + show("on rivers", x, y - 14) if n == 8 else ""

    assert read(pdf(page(note, before=before))).text == TEXT + "\n\nSide note on rivers"
