"""An offset in the warehouse points into the file as an editor shows it."""

import random

from tests.support.archive import ingest, prose, put, rows

# Their lengths differ between code points, UTF-8, UTF-16, normal forms and letter cases.
ODD = [
    "\U0001f600",
    "\U0001d400",
    "ü",
    "u\u0308",
    "İ",
    "ß",
    "ﬁ",
    "学",
    "\r\n",
    "\n\n",
    "\t",
    "\xa0",
]


def test_chunks_and_passages_read_back_from_the_files(share):
    chance, texts = random.Random(0), {}
    for number in range(8):
        own = (
            word + "".join(chance.choices(ODD, k=chance.randrange(3)))
            for word in prose(number, 15).split()
        )
        texts[f"{number}.txt"] = f"{' '.join(own)}\n\n{prose(f'shared {number // 2}', 8)}"
        put(
            share / f"{number}.txt",
            texts[f"{number}.txt"].encode(chance.choice(["utf-8", "utf-16"])),
        )
    ingest(share)
    by_key = {
        key: texts[path] for key, path in rows("SELECT document_key, path FROM fact_submission")
    }
    uncovered = {key: list(text) for key, text in by_key.items()}
    for key, start, end, text in rows(
        "SELECT document_key, start_offset, end_offset, text FROM fact_chunk"
    ):
        assert by_key[key][start:end] == text
        uncovered[key][start:end] = " " * len(text)
    assert not any("".join(rest).strip() for rest in uncovered.values())
    sides = ", ".join(
        f"{side}document_key, {side}start_offset, {side}end_offset" for side in ("", "other_")
    )
    passages = rows(f"SELECT {sides} FROM fact_passage")
    assert len(passages) == 4
    for key, start, end, other, other_start, other_end in passages:
        assert by_key[key][start:end] == by_key[other][other_start:other_end]
