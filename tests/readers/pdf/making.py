"""Small PDFs written object by object, so that a test can break any part of them."""

import zlib

from textspur.readers.pdf.file import PdfFile
from textspur.readers.pdf.pages import read_content
from textspur.readers.pdf.reader import read_pdf
from textspur.settings import Limits

# Extra objects are numbered from here.
EXTRA = 4
FONTS = (
    "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    "/B<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>{}>>"
)


def show(text, x=72, y=700, size=11, font="F", state=""):
    return f"q {state} BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET Q\n"


def stream(data, entries=""):
    data = data.encode("latin-1") if isinstance(data, str) else data
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries.encode(), len(data), data)


def deflated(content):
    return stream(zlib.compress(content.encode("latin-1")), "/Filter/FlateDecode")


def picture(pixels, side):
    head = f"/Subtype/Image/Width {side}/Height {side}/ColorSpace/DeviceGray/BitsPerComponent 8"
    return stream(pixels, head)


def form(content):
    return stream(content, f"/Subtype/Form/BBox[0 0 600 800]/Resources<<{FONTS.format('')}>>")


def pdf(*contents, extra=(), info="", catalog="", page="", resources="", fonts="", trailer=""):
    """A page for each content: operators as a string, or a whole object as bytes."""
    first = EXTRA + len(extra)
    kids = " ".join(f"{first + 2 * index} 0 R" for index in range(len(contents)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(contents)}/MediaBox[0 0 600 800]>>",
        f"<<{info}>>",
        *extra,
    ]
    for content in contents:
        objects += [
            f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R{page}"
            f"/Resources<<{FONTS.format(fonts)}{resources}>>>>",
            deflated(content) if isinstance(content, str) else content,
        ]
    data, index = b"%PDF-1.7\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(data):010} 00000 n \n"
        body = body.encode("latin-1") if isinstance(body, str) else body
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R/Info 3 0 R{trailer}>>\nstartxref\n{len(data)}\n"
    return data + f"xref\n0 {size}\n{index}{end}%%EOF\n".encode()


def read(data, **limits):
    return read_pdf(data, Limits(**limits))


def first_page(data):
    with PdfFile(data) as file:
        return read_content(file, Limits(), {}).pages[0]


def flags(document):
    return {flag.name: (flag.count, flag.pages) for flag in document.flags}
