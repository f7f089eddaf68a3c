import random

import pytest

from tests.readers.pdf.layout.typesetting import justified, line, page, prose, texts, words

ORDERS = {
    "as read": lambda lines: lines,
    "row by row": lambda lines: sorted(lines, key=lambda line: (line.top, line.left)),
    "backwards": lambda lines: lines[::-1],
    "shuffled": lambda lines: random.Random(0).sample(lines, len(lines)),
}


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
@pytest.mark.parametrize("count", [1, 2, 3])
def test_columns_around_a_title_and_a_wide_figure(order, count):
    width = 420 / count - 20
    expected, lines = [], []
    for y, across in (
        (100, "Rivers and where they run in a long dry summer"),
        (400, "Figure 1: " + words(9, 11)),
    ):
        lines.append(line(across, y - 30, size=14 if y == 100 else 10, right=450))
        expected.append(across)
        for column in range(count):
            expected.append(prose(y + column, 41))
            lines += justified(expected[-1], y, 50 + column * (width + 20), width)
    assert " ".join(texts(page(*order(lines)))) == " ".join(expected)


def test_a_table_is_read_by_rows():
    rows = [(f"Gauge at bridge number {n}", f"Read on each day of week {n}") for n in range(6)]
    lines = [
        line(cell, 100 + 14 * n, 50 + 200 * side)
        for n, row in enumerate(rows)
        for side, cell in enumerate(row)
    ]
    assert " ".join(texts(page(*lines))) == " ".join(cell for row in rows for cell in row)


def test_cells_of_prose_stay_in_their_rows():
    cells = [prose(seed, 25) for seed in range(6)]
    lines = [
        row
        for n, cell in enumerate(cells)
        for row in justified(cell, 100 + 62 * (n // 2), 50 + 210 * (n % 2), 190)
    ]
    assert " ".join(texts(page(*lines))) == " ".join(cells)


@pytest.mark.parametrize("order", ORDERS.values(), ids=ORDERS)
def test_a_line_that_runs_over_the_gutter_stays_in_its_column(order):
    left, right = justified(prose(1), 100, 50, 190), justified(prose(2), 100, 260, 190)
    left[4].right = 275
    assert " ".join(texts(page(*order(left + right)))) == f"{prose(1)} {prose(2)}"
