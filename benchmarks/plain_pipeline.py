"""The speed baseline: the pipeline that one writes first, with pypdf, NLTK and pandas.

Usage: python -m benchmarks.plain_pipeline PDF_DIR OUT.sqlite

It favours itself: no lemmas, no language detection, no glyph repair, no search index,
no fingerprints, one transaction a file. Prints pages per CPU second last.
"""

import json
import logging
import re
import sqlite3
import sys
import time
from collections import Counter
from pathlib import Path

import pandas as pd
import stopwordsiso
from nltk import NLTKWordTokenizer, PunktSentenceTokenizer, ngrams
from pypdf import PdfReader

SIZE, OVERLAP = 1000, 100
KEPT_MARKS = set(",.;:")
STOP_WORDS = stopwordsiso.stopwords(["en", "de"])
NOISE = re.compile(r"[^\w,.;:]|\d")
SENTENCES, WORDS = PunktSentenceTokenizer(), NLTKWordTokenizer()


def preprocess(chunk: str) -> list[list[str]]:
    kept = []
    for sentence in SENTENCES.tokenize(chunk.lower()):
        tokens = [NOISE.sub("", t) for t in WORDS.tokenize(sentence) if t not in STOP_WORDS]
        tokens = [t for t in tokens if len(t) > 3 or t in KEPT_MARKS]
        if len(tokens) > 1:
            kept.append(tokens)
    return kept


def top_ngrams(tokens: list[str], n: int) -> str:
    return json.dumps([" ".join(gram) for gram, _ in Counter(ngrams(tokens, n)).most_common(5)])


def chunk_table(text: str) -> pd.DataFrame:
    table = pd.DataFrame(
        {"text": [text[i : i + SIZE] for i in range(0, len(text), SIZE - OVERLAP)]}
    )
    sentences = table["text"].apply(preprocess)
    tokens = sentences.apply(lambda chunk: [t for sentence in chunk for t in sentence])
    table["preprocessed"] = sentences.apply(json.dumps)
    table["sentence_count"] = sentences.apply(len)
    table["token_count"] = tokens.apply(len)
    table["unique_token_count"] = tokens.apply(lambda ts: len(set(ts)))
    table["char_count"] = tokens.apply(lambda ts: sum(map(len, ts)))
    table["punctuation_count"] = tokens.apply(lambda ts: sum(t in KEPT_MARKS for t in ts))
    table["mean_word_length"] = table["char_count"] / table["token_count"]
    table["mean_sentence_length"] = table["token_count"] / table["sentence_count"]
    table["unique_token_ratio"] = table["unique_token_count"] / table["token_count"]
    for n in (1, 2, 3):
        table[f"top_{n}_grams"] = tokens.apply(top_ngrams, n=n)
    return table


def main(folder: Path, database: Path) -> None:
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    pages = 0
    with sqlite3.connect(database) as db:
        for path in sorted(folder.glob("*.pdf")):
            reader = PdfReader(path)
            text = " ".join(page.extract_text() for page in reader.pages)
            text = text.encode(errors="replace").decode()
            metadata = {key: repr(value) for key, value in (reader.metadata or {}).items()}
            row = {"name": path.name, "pages": len(reader.pages), "metadata": json.dumps(metadata)}
            pd.DataFrame([row]).to_sql("file", db, if_exists="append", index=False)
            chunk_table(text).assign(name=path.name).to_sql("chunk", db, if_exists="append")
            pages += len(reader.pages)
    seconds = time.process_time()
    print(f"{pages} pages, {seconds:.1f} CPU s, {pages / seconds:.1f} pages per CPU s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
