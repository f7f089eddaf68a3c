import pytest

from tests.readers.office.zips import docx, odt, open_file, paragraph, run
from tests.reuse.texts import ENGLISH, filler
from textspur.document import Role


def as_docx(blocks):
    return docx(
        "".join(
            paragraph(
                run(text, f'<w:sz w:val="{2 * size}"/>' * (size != 12)),
                f'<w:ind w:left="{20 * left}" w:right="{20 * right}"/>',
            )
            for text, left, right, size in blocks
        ),
        styles='<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="24"/></w:rPr></w:rPrDefault>'
        "</w:docDefaults>",
    )


def as_odt(blocks):
    styles = "".join(
        f'<style:style style:name="P{at}" style:family="paragraph"><style:paragraph-properties '
        f'fo:margin-left="{left / 72}in" fo:margin-right="{right / 72}in"/>'
        f'<style:text-properties fo:font-size="{size}pt"/></style:style>'
        for at, (_, left, right, size) in enumerate(blocks)
    )
    body = (f'<text:p text:style-name="P{at}">{one[0]}</text:p>' for at, one in enumerate(blocks))
    return odt("".join(body), styles)


def as_rtf(blocks):
    body = "".join(
        rf"\pard\li{20 * left}\ri{20 * right}\fs{2 * size} {text}\par "
        for text, left, right, size in blocks
    )
    return rf"{{\rtf1 {body}}}".encode()


def quoted(data):
    return [one.role is Role.QUOTATION for one in open_file(data).paragraphs]


@pytest.mark.parametrize("write", [as_docx, as_odt, as_rtf])
@pytest.mark.parametrize(
    ("lead", "block", "expected"),
    [
        ("Muster writes:", (ENGLISH, 36, 36, 12), True),
        ("Muster writes:", (ENGLISH, 0, 0, 10), True),
        ("Muster agrees.", (ENGLISH, 36, 36, 10), True),
        ("Muster writes:", (f"{ENGLISH} (Muster 2020, p. 3)", 36, 0, 12), True),
        ("Muster writes:", (ENGLISH, 36, 0, 12), False),
        ("Muster agrees.", (ENGLISH, 36, 36, 12), False),
        ("Muster agrees.", (ENGLISH, 0, 0, 10), False),
        ("Abstract", (ENGLISH, 36, 36, 10), False),
        ("The steps are:", (f"1. {ENGLISH}", 36, 36, 10), False),
        ("The code is:", ("x[i] = f(y[i], 2 * z); " * 6, 36, 36, 10), False),
    ],
)
def test_a_block_needs_two_signs_and_runs_on(write, lead, block, expected):
    body = (filler(1), 0, 0, 12)
    found = quoted(write([body, (lead, 0, 0, 12), block, block, body]))
    assert found == [False, False, expected, expected, False]


def test_a_text_that_is_indented_throughout_quotes_nothing():
    assert not any(quoted(as_docx([(f"{ENGLISH} Thus:", 36, 36, 10)] * 4)))


def test_an_item_of_a_list_is_no_quotation():
    setting = '<w:numPr><w:numId w:val="1"/></w:numPr><w:ind w:left="720" w:right="720"/>'
    assert not any(quoted(docx(paragraph(f"{filler(1)} Thus:") + paragraph(ENGLISH, setting))))
