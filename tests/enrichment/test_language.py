import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.enrichment import SAMPLE, entity_counts, sample, tone_counts
from textspur.enrichment.entities import entities_in
from textspur.enrichment.tone import tone_of
from textspur.outcome import TextspurError


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_sample(models, language):
    sentences = sample(SAMPLE, language)
    right, found, labelled = entity_counts(sentences, models[language])
    assert right >= 0.85 * labelled and right >= 0.9 * found
    assert tone_counts(sentences, language)["right"] >= 0.8 * len(sentences)


def test_technical_terms_are_no_names(models):
    english = "The Random Forest sends its Feature Scores over TCP to the API of MemoryStream2."
    german = "Der Chat-Bot nutzt Machine Learning und die API, um den Stromverbrauch zu schätzen."
    assert entities_in([english, "", " \n"], models["en"]) == [{}, {}, {}]
    assert entities_in([german], models["de"]) == [{}]


def test_a_name_has_one_form(models):
    texts = ["This was shown by Okonkwo et al. in 2001.", "We follow\nOkonkwo (2003) here."]
    assert entities_in(texts, models["en"]) == [{("person", "Okonkwo"): 1}] * 2
    text = "Sie reiste nach China. Die Wirtschaft Chinas wächst."
    assert entities_in([text], models["de"]) == [{("place", "China"): 2}]


def test_a_folder_that_is_no_model(tmp_path):
    with pytest.raises(TextspurError, match="no spaCy pipeline"):
        entities_in(["Berlin"], str(tmp_path))


@pytest.mark.parametrize(
    ("text", "language", "sign"),
    [
        ("The results are good.", "en", 1),
        ("The results aren’t good.", "en", -1),
        ("It is not small. Good.", "en", 1),
        ("Gute Ergebnisse", "de", 1),
        ("Es gab keine guten Ergebnisse.", "de", -1),
        ("Es gab keine Probleme.", "de", 1),
    ],
)
def test_negation_and_inflection(text, language, sign):
    assert tone_of(text, language).sentiment * sign > 0


@given(st.lists(st.text() | st.sampled_from(["good", "bad", "not", "gut"])).map(" ".join))
def test_any_text_has_a_bounded_score(text):
    assert -1 < tone_of(text, "en").sentiment < 1 and -1 < tone_of(text, "de").sentiment < 1
    assert tone_of(text, "cs") is None
