import subprocess
import sys

import huggingface_hub
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.deep.texts import (
    BAKERY,
    COURT,
    GERMAN,
    INDEPENDENT,
    ORIGINAL,
    RAILWAY,
    REWORDED,
    SAME_SUBJECT,
    within,
)
from tests.support.archive import command, put, records
from textspur import deep
from textspur.deep.align import CONVINCING, LIKELY, align_deep
from textspur.deep.compare import Embedded
from textspur.deep.encoder import load_encoder
from textspur.deep.index import build_segment, nearest_documents, windows
from textspur.deep.runs import sentence_runs
from textspur.deep.sentences import sentence_spans
from textspur.deep.vectors import Vectors, packed
from textspur.document import Document, Paragraph, Role
from textspur.pretrained import model_folder
from textspur.readers import read
from textspur.reuse.passage import text_order
from textspur.settings import Deep, Limits, Screening

SOURCE = within(RAILWAY, ORIGINAL)


@pytest.fixture
def compare(share):
    source = put(share / "source.txt", SOURCE)
    return lambda text, *options: records("compare", put(share / "a.txt", text), source, *options)


@pytest.mark.parametrize(
    ("frame", "sentences", "kind"),
    [(BAKERY, GERMAN, "translated"), (COURT, REWORDED, "paraphrased")],
)
def test_it_finds_what_words_do_not(compare, frame, sentences, kind):
    text = within(frame, sentences)
    assert compare(text) == []
    (found,) = compare(text, "--deep")
    assert (found["kind"], found["excluded"]) == (kind, None)
    assert text[found["offset"] :][: found["length"]] == " ".join(sentences)
    assert SOURCE[found["source_offset"] :][: found["source_length"]] == " ".join(ORIGINAL)


@pytest.mark.parametrize("sentences", [SAME_SUBJECT, GERMAN[::-1], GERMAN[:2], []])
def test_a_subject_or_sentences_in_no_order_are_no_reuse(compare, sentences):
    assert compare(within(BAKERY, sentences), "--deep") == []


@pytest.mark.parametrize("part", INDEPENDENT)
def test_what_every_thesis_says_is_no_translation(part):
    encoder = load_encoder(Deep().model, 1)
    a, b = (
        Embedded(read(within(frame, [text]).encode(), Limits()), Screening(), encoder)
        for frame, text in zip((BAKERY, RAILWAY), INDEPENDENT[part], strict=True)
    )
    assert a.compare(b) == []


def test_a_list_with_no_stops_is_found_too(share):
    texts = (" ".join(sentences).replace(".", "") for sentences in (GERMAN, ORIGINAL))
    files = [put(share / f"{number}.txt", text) for number, text in enumerate(texts)]
    assert [found["kind"] for found in records("compare", "--deep", *files)] == ["translated"]


def test_copied_words_stay_what_they_are(compare):
    text = within(COURT, ORIGINAL)
    assert [found["kind"] for found in compare(text, "--deep")] == ["verbatim"]


def test_a_quoted_translation_does_not_count(compare):
    found = compare(f"{BAKERY * 3}\n\nDort heißt es: „{' '.join(GERMAN)}“\n", "--deep")
    assert {one["excluded"] for one in found} - {"short"} == {"quotation"}


def test_a_quoted_translation_need_not_keep_the_marks_of_its_source(share):
    source = put(share / "source.txt", SOURCE.replace("dancing", '"dancing"'))
    text = f"{BAKERY * 3}\n\n{' '.join(GERMAN[:3])} „{' '.join(GERMAN[3:])}“ (Doe 2019)\n"
    found = records("compare", "--deep", put(share / "a.txt", text), source)
    assert found[-1]["excluded"] == "quotation" and found[-1]["offset"] == text.index("„")


def test_only_the_prose_of_the_body_gets_vectors():
    parts = [
        (Role.BODY, "This sentence counts. " + "And on " * 200 + "it goes."),
        (Role.BODY, "7: x := next(heap, i + 1) for y[0]"),
        (Role.DECLARATION, "I wrote this work by myself."),
    ]
    text = "\n\n".join(part for _, part in parts)
    paragraphs = [Paragraph(at := text.index(part), at + len(part), role) for role, part in parts]
    spans = sentence_spans(Document(format="txt", text=text, paragraphs=paragraphs))
    assert " ".join(text[start:end] for start, end in spans) == parts[0][1].strip()
    assert max(end - start for start, end in spans) <= 500


def vectors(rows):
    starts = np.arange(len(rows)) * 100
    return Vectors(starts, starts + 99, packed(rows))


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(0, 40), st.integers(0, 40), st.integers(4, 20))
def test_a_planted_run_is_found_exactly_and_from_both_sides(seed, here, there, length):
    a, b, noise = np.random.default_rng(seed).normal(size=(3, 60, 384))
    a[here : here + length] = b[there : there + length] + 0.4 * noise[:length]
    texts, both = ("a" * 6000, "b" * 6000), (vectors(a), vectors(b))
    (found,) = passages = align_deep(texts, both, [])
    assert (found.offset, found.source_offset) == (100 * here, 100 * there)
    assert found.length == found.source_length == 100 * length - 1
    mirrored = align_deep(texts[::-1], both[::-1], [])
    assert sorted((one.mirrored() for one in mirrored), key=text_order) == passages
    assert align_deep(texts, both, passages) == []


def test_a_loose_translation_counts_only_beside_a_clear_one():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 60, 384))
    texts = BAKERY * 40, COURT * 40
    a[5:11] = b[5:11] + 1.45 * noise[:6]
    ((strength, _),) = sentence_runs(vectors(a), vectors(b))
    assert LIKELY < strength < CONVINCING and not align_deep(texts, (vectors(a), vectors(b)), [])
    a[40:46] = b[40:46]
    assert len(align_deep(texts, (vectors(a), vectors(b)), [])) == 2


def test_one_sentence_repeated_gives_no_flood_of_runs():
    same = vectors(np.ones((2_000, 384)))
    assert len(sentence_runs(same, same)) < 10


def test_boilerplate_does_not_crowd_a_source_out_of_the_index():
    chance = np.random.default_rng(0)
    documents = chance.normal(size=(400, 12, 384))
    documents[:, :4] = documents[0, :4]
    documents[0, 6:11] = documents[333, 5:10] + 0.5 * chance.normal(size=(5, 384))
    signs = {key: windows(vectors(rows)) for key, rows in enumerate(documents)}
    segments = [build_segment({key: signs[key] for key in range(half, 400, 2)}) for half in (0, 1)]
    found = nearest_documents(segments, vectors(documents[0]), [0])
    assert 333 in found and 0 not in found


def test_a_model_that_cannot_be_used_is_named(share, home, configure):
    put(home / "model/config.json", "{}")
    configure('[deep]\nmodel = "model"')
    file = put(share / "a.txt", COURT)
    assert f"{home}/model cannot be used" in command("compare", "--deep", file, file, code=1).stderr


def test_a_download_is_anonymous(monkeypatch, tmp_path):
    def download(name, token=None, local_files_only=False, **patterns):
        if local_files_only:
            raise FileNotFoundError
        sent.update(huggingface_hub.utils.build_hf_headers(token=token))
        return tmp_path

    sent = {}
    monkeypatch.setenv("HF_TOKEN", "placeholder")
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert model_folder("owner/model") == tmp_path
    assert list(sent) == ["user-agent"] and "agent/" not in sent["user-agent"]


def test_without_the_extra_it_says_what_to_install(share, monkeypatch):
    monkeypatch.setattr(deep, "find_spec", lambda name: None)
    file = put(share / "a.txt", COURT)
    for arguments in ("compare", file, file), ("check", file), ("ingest", share):
        assert ".[deep]" in command(*arguments, "--deep", code=1).stderr


def test_nothing_of_the_extra_is_imported_unless_it_is_asked_for():
    modules = (
        "comparing, textspur.runner.ingest, textspur.erasure.leftovers, textspur.report.writing"
    )
    code = f"import sys, textspur.{modules}; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "textspur.comparing" in imported and not set(deep._PACKAGES) & set(imported)
