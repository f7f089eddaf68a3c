"""Small DOC and XLS files, laid out as their specifications say."""

from itertools import accumulate
from struct import pack

END, FREE, FAT = 0xFFFFFFFE, 0xFFFFFFFF, 0xFFFFFFFD
USER_DEFINED = bytes.fromhex("05d5cdd59c2e1b10939708002b2cf9ae")


def compound(streams):
    """Up to seven streams, each padded to the size from which it lies in ordinary sectors."""

    def entry(name, kind, right, child, start, size):
        label = (name + "\0").encode("utf-16-le")
        fields = label, len(label), kind, 1, FREE, right, child, start, size
        return pack("<64sHBBIII36xIQ", *fields)

    chain, body, directory = [FAT, 2, END], b"", entry("Root Entry", 5, FREE, 1, END, 0)
    for number, (name, data) in enumerate(streams.items(), 1):
        data = data.ljust(max(4096, len(data) + -len(data) % 512), b"\0")
        right = number + 1 if number < len(streams) else FREE
        directory += entry(name, 2, right, FREE, len(chain), len(data))
        chain += [*range(len(chain) + 1, len(chain) + len(data) // 512), END]
        body += data
    header = bytes.fromhex("d0cf11e0a1b11ae1") + pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, END, 0, END, 0, 0
    )
    table = pack(f"<{len(chain)}I", *chain).ljust(512, b"\xff")
    return header.ljust(512, b"\xff") + table + directory.ljust(1024, b"\0") + body


def property_sets(*sections):
    """Pairs of a format id and the encoded values by property id."""
    header, body = pack("<HH20xI", 0xFFFE, 0, len(sections)), b""
    for format_id, values in sections:
        header += pack("<16sI", format_id, 28 + 20 * len(sections) + len(body))
        *starts, size = accumulate(map(len, values.values()), initial=8 + 8 * len(values))
        body += pack("<II", size, len(values))
        body += b"".join(pack("<II", *row) for row in zip(values, starts, strict=True))
        body += b"".join(values.values())
    return header + body


def string_property(text, codec):
    data = (text + "\0").encode(codec)
    return pack("<II", 30, len(data)) + data


def plc(positions, items=b""):
    return pack(f"<{len(positions)}I", *positions) + items


def counted(text):
    return pack("<H", len(text)) + text.encode("utf-16-le")


def string_table(*strings):
    return pack("<3H", 0xFFFF, len(strings), 0) + b"".join(map(counted, strings))


def doc(runs, stories=None, tables=None, flags=0, streams=None, paragraphs=()):
    """`runs` are pairs of text and property modifiers; `stories` are texts by their number.

    `paragraphs` has the paragraph modifiers for each run.
    """
    texts = [text.encode("utf-16-le") for text, _ in runs]
    lengths = [len((stories or {}).get(number, "")) for number in range(8)]
    lengths[0] = sum(map(len, texts)) // 2
    texts += ["".join(text for _, text in sorted((stories or {}).items())).encode("utf-16-le")]
    page, places = bytearray(512), [0] * 2 * 120
    page[511], top = len(texts), 510
    page[: 4 * len(texts) + 4] = plc([*accumulate(map(len, texts), initial=2560)])
    for index, (_, modifiers) in enumerate(runs):
        top -= len(modifiers) + 2 - len(modifiers) % 2
        page[top : top + 1 + len(modifiers)] = bytes([len(modifiers)]) + modifiers
        page[4 * len(texts) + 4 + index] = top // 2
    pieces = plc([0, sum(lengths)], pack("<HIH", 0, 2560, 0))
    basics = {12: plc([2560, 4096], pack("<I", 3)), 33: pack("<BI", 2, len(pieces)) + pieces}
    second = bytearray(512)
    second[: 4 * len(texts) + 4], second[511], top = page[: 4 * len(texts) + 4], len(texts), 510
    for index, modifiers in enumerate(paragraphs):
        body = b"\0\0" + modifiers + b"\0" * (1 - len(modifiers) % 2)
        top -= len(body) + 1
        second[top : top + 1 + len(body)] = bytes([len(body) // 2 + 1]) + body
        second[4 * len(texts) + 4 + 13 * index] = top // 2
    basics[13] = plc([2560, 4096], pack("<I", 4)) if paragraphs else b""
    table_stream = b""
    for index, table in (basics | (tables or {})).items():
        places[2 * index : 2 * index + 2] = len(table_stream), len(table)
        table_stream += table
    head = pack("<HH6xH64x8I44xH240I", 0xA5EC, 193, flags, *lengths, 120, *places)
    main = head.ljust(1536, b"\0") + page + second + b"".join(texts)
    return compound({"WordDocument": main, "0Table": table_stream, **(streams or {})})


def old_doc(text, charset):
    """Word 6, with one font."""
    head = bytearray(pack("<HH20xII20xI", 0xA5DC, 101, 1024, 1024 + len(text), len(text)))
    head = head.ljust(1024, b"\0")
    head[0xD0:0xD8] = pack("<II", 900, 10)
    head[900:910] = bytes([10, 0, 7, 0, 0, 0, charset, 0, 65, 0])
    return compound({"WordDocument": bytes(head) + text})


def record(kind, body=b""):
    return pack("<HH", kind, len(body)) + body


def xls(sheet, shared=b"", version=0x600):
    start, end = record(0x809, pack("<HH12x", version, 5)), record(0x0A)
    name = b"\x04\0Data" if version == 0x600 else b"\x04Data"
    offset = len(start + shared + end + name) + 10
    listed = record(0x85, pack("<IH", offset, 0) + name)
    stream = start + shared + listed + end + start + sheet + end
    return compound({"Workbook" if version == 0x600 else "Book": stream})
