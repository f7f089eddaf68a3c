"""What a PDF says about itself. The Info dictionary goes first, and XMP fills its gaps."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from textspur.document import Metadata, Trace
from textspur.readers.cleaning import clean_value, distinct_values
from textspur.readers.dates import parse_date
from textspur.readers.declared import split_keywords
from textspur.readers.pdf.annotations import attachment_names
from textspur.readers.pdf.file import PdfFile, tolerated
from textspur.readers.pdf.info import read_ids, read_info
from textspur.readers.pdf.pages import Content

_STANDARD_KEYS = {
    *("Title", "Author", "Subject", "Keywords", "Creator", "Producer"),
    *("CreationDate", "ModDate", "Trapped"),
}
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>]*[^\s\"<>.,;]")
_BETWEEN_NAMES = re.compile(r";|\n| (?:and|und|&) ")
_NO_TITLE = re.compile(
    r"""microsoft\ (?:office\ )?(?:word|powerpoint|excel)\ -\ .* | [a-z]:\\.* | /.*/.*
    | .*\.(?:docx?|dotx?|odt|rtf|txt|tex|dvi|e?ps|pdf|md|pages|indd|qxd|pptx?|xlsx?|html?)
    | \S*_\S* | [\W\d]* | \(?(?:anonymous|unknown|unspecified|none|null)\)?
    | (?:untitled|unbenannt(?:es)?|ohne\ titel|no\ title|sans\ (?:titre|nom)|sin\ título
        | bez\ (?:názvu|tytułu)|title|titel|do[ck]ument[oa]?|presentation|präsentation|main
        | (?:bachelor|master|diplom|haus|seminar|abschluss|doktor)arbeit|dissertation
        | (?:(?:bachelor|master)(?:['’]?s)?\ )?thesis|(?:bakalářská|diplomová)\ práce
      )(?:\ do[ck]ument)?[\ \d-]*""",
    re.IGNORECASE | re.VERBOSE,
)
_TITLE_START = 300


def read_metadata(pdf: PdfFile, content: Content, printed_title: str | None) -> Metadata:
    info, ids = (read_info(pdf.structure), read_ids(pdf.structure)) if pdf.structure else ({}, [])
    xmp = _read_xmp(pdf)

    def values(info_key: str, *xmp_keys: str) -> list[str]:
        return list(_strings([info.get(info_key), *map(xmp.get, xmp_keys)]))

    def first(info_key: str, *xmp_keys: str) -> str | None:
        return next(iter(values(info_key, *xmp_keys)), None)

    raw = {
        "info": info,
        "xmp": xmp,
        "ids": ids,
        "incremental_saves": pdf.count_incremental_saves(),
        "attachments": distinct_values(attachment_names(pdf) + content.annotations.attachments),
        "form_fields": {field.name: field.value for field in content.annotations.fields},
    }
    custom = {key.removeprefix("pdfx:"): xmp[key] for key in xmp if key.startswith("pdfx:")}
    metadata = Metadata(
        authors=_authors(
            first("Author"),
            [name for name in _strings(xmp.get("dc:creator")) if "\ufffd" not in name],
        ),
        subject=first("Subject", "dc:description"),
        keywords=split_keywords("\n".join(values("Keywords", "pdf:Keywords", "dc:subject"))),
        doi=_doi(info | xmp),
        company=first("Company", "pdfx:Company"),
        application=first("Creator", "xmp:CreatorTool"),
        producer=first("Producer", "pdf:Producer"),
        created=_date(values("CreationDate", "xmp:CreateDate")),
        modified=_date(values("ModDate", "xmp:ModifyDate")),
        comment_authors=distinct_values(content.annotations.authors),
        traces=[Trace("document_id", value) for value in _document_ids(ids, xmp)]
        + [Trace("picture", value) for value in distinct_values(content.pictures)],
        custom=custom | {key: info[key] for key in info if key not in _STANDARD_KEYS},
        raw=raw,
    )
    titles = values("Title", "dc:title")
    usable = [title for title in titles if not _NO_TITLE.fullmatch(title[:_TITLE_START])]
    if printed_title and not usable:
        metadata.title, metadata.title_source = printed_title, "title_page"
    elif titles:
        metadata.title, metadata.title_source = (usable or titles)[0], "metadata"
    return metadata


def _read_xmp(pdf: PdfFile) -> dict[str, Any]:
    if (stream := pdf.catalog_entry("/Metadata")) is not None:
        from textspur.readers.pdf.xmp import read_xmp

        with tolerated():
            return read_xmp(stream.get_data())
    return {}


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _strings(item)
    elif not isinstance(value, dict) and (text := clean_value(value)):
        yield text


def _date(texts: list[str]) -> datetime | None:
    return next(filter(None, map(parse_date, texts)), None)


def _authors(declared: str | None, listed: list[str]) -> list[str]:
    # Info has one string for all authors, and XMP may have the same names one by one.
    if declared and not (len(listed) > 1 and all(name in declared for name in listed)):
        listed = [declared, *listed]
    names: list[str] = []
    for part in (part for text in listed for part in _BETWEEN_NAMES.split(text)):
        pieces = part.split(",")
        # "Doe, Jane Mary" is one person.
        names += pieces if all(len(piece.split()) > 1 for piece in pieces) else [part]
    return distinct_values(names)


def _doi(properties: dict[str, Any]) -> str | None:
    keys = [key for key in properties if "doi" in key.lower()]
    for text in _strings([properties.get(key) for key in (*keys, "dc:identifier", "Subject")]):
        if match := _DOI.search(text):
            return match[0]
    return None


def _document_ids(ids: list[str], xmp: dict[str, Any]) -> list[str]:
    """The file's own ids and its ancestors', spelt alike: Word puts one id in both places."""
    found = [*ids, *_ids_within({k: v for k, v in xmp.items() if k.startswith("xmpMM:")})]
    spelt = (value.rpartition(":")[2].replace("-", "").strip("{}").lower() for value in found)
    # A run of zeros identifies nothing.
    return distinct_values(value for value in spelt if len(set(value)) > 4)


def _ids_within(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _ids_within(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            is_id = key.lower().endswith(("documentid", "instanceid"))
            yield from _strings(item) if is_id else _ids_within(item)
