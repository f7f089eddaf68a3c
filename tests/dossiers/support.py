"""Small scanned clippings, and a quick way to load them."""

import io
import textwrap
from functools import cache
from pathlib import Path

import reportlab
from PIL import Image, ImageDraw, ImageFont

from tests.support.archive import put, records
from textspur.dossiers import catalogue
from textspur.workspace import Workspace

_FONTS = Path(reportlab.__file__).parent / "fonts"
# A headline, if the page has one, and its text.
PAGES = {
    "harbour": (
        "Harbour Opens Again",
        "The harbour was opened again on Monday after the long winter. Three ships waited at the "
        "pier while the workers cleared the last ice from the locks. The council hopes that trade "
        "will soon be as strong as it was before the storm, although many of the merchants say that",
    ),
    "continued": (
        None,
        "they have moved their goods to the railway and will not return before the autumn. The "
        "lighthouse keeper counted more gulls than sailors during the first week, and the owner of "
        "the tavern has not yet ordered any barrels from the brewery in the next town.",
    ),
    "bridge": (
        "New Bridge Planned",
        "Engineers have drawn up plans for a second bridge across the river. It is to carry two "
        "lanes and a path for walkers, and will rest on five pillars of granite. The farmers on the "
        "eastern bank welcome the plan because their way to the market will be much shorter.",
    ),
    "orchard": (
        "Orchard Wins Prize",
        "An old orchard behind the school has won the county prize for its pears. The judges "
        "praised the care with which the children prune the trees every spring. The money will pay "
        "for a ladder, a press and a shed in which the baskets can be kept through the year.",
    ),
}


@cache
def drawn(name, photo=False):
    headline, text = PAGES[name]
    image = Image.new("L", (900, 1100), "white")
    draw, top = ImageDraw.Draw(image), 60
    if headline:
        draw.text((60, top), headline, font=ImageFont.truetype(_FONTS / "VeraBd.ttf", 62))
        top += 120
    for line in textwrap.wrap(text, 48):
        draw.text((60, top), line, font=ImageFont.truetype(_FONTS / "Vera.ttf", 28))
        top += 40
    if photo:
        image.paste(
            Image.radial_gradient("L").resize((600, 440)).point(lambda v: v // 2), (60, 560)
        )
    return image


def encoded(image, *more, format="TIFF"):
    buffer = io.BytesIO()
    if format == "JPEG":
        image.convert("RGB").save(buffer, format, dpi=(200, 200))
    else:
        first, *rest = (one.convert("1", dither=Image.Dither.NONE) for one in (image, *more))
        options = {"compression": "group4", "dpi": (200, 200), "resolution": 200}
        first.save(buffer, format, save_all=True, append_images=rest, **options)
    return buffer.getvalue()


def page(name, photo=False, format="TIFF"):
    return encoded(drawn(name, photo), format=format)


def fill(folder, *names, first=1):
    for number, name in enumerate(names, first):
        put(folder / f"{number}.tif", page(name))


def clippings(folder, *arguments):
    return records("clippings", folder, "--workers", 1, "--ocr-language", "eng", *arguments)


def articles():
    with Workspace() as workspace, workspace.warehouse.reading() as connection:
        return sorted(catalogue.articles(connection), key=lambda one: one.path.rpartition("/")[0])


def outline():
    return [(one.title, [page.file for page in one.pages]) for one in articles()]
