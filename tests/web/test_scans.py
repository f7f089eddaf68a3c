import io
import re

import pypdfium2
import pytest
from PIL import Image

from tests.readers.scan.making import ENGLISH, page, saved
from tests.support.archive import ingest, put, rows


def test_a_scan_is_shown_upright_marked_and_downloaded(share, admin, examiner):
    put(share / "old.tif", saved(page().rotate(90, expand=True)))
    ingest(share)
    base = f"/submissions/{rows('SELECT submission_key FROM fact_submission')[0][0]}"
    assert f"{base}/searchable" in admin.get(base).text
    image = Image.open(io.BytesIO(admin.get(f"{base}/image").content)).convert("L")
    assert image.size == (900, 600)
    marks = admin.get(f"{base}/marks?spans=current-0-3").text
    width = float(re.search(r'viewBox="0 0 ([\d.]+)', marks)[1])
    corner = [
        float(edge) * 900 / width for edge in re.search(r' x="(.+?)" y="(.+?)"', marks).groups()
    ]
    assert corner == pytest.approx((80, 122), abs=8)
    pdf = pypdfium2.PdfDocument(admin.get(f"{base}/searchable").content)
    assert pdf[0].get_textpage().get_text_bounded().split() == ENGLISH.split()
    assert examiner.get(f"{base}/searchable").status_code == 404
