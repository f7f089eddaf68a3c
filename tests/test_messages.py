from string import Formatter

from textspur.messages import LANGUAGES, catalogue, translate


def placeholders(text):
    plural = text[1] if isinstance(text, list) else text
    return {name for _, name, _, _ in Formatter().parse(plural) if name}


def test_every_message_is_in_both_languages_with_the_same_placeholders():
    assert catalogue()
    for key, texts in catalogue().items():
        assert set(texts) == set(LANGUAGES), key
        assert placeholders(texts["en"]) == placeholders(texts["de"]), key


def test_plurals_and_numbers(monkeypatch):
    entry = {"de": ["{count} Seite", "{count} Seiten"]}
    monkeypatch.setitem(catalogue(), "pages", entry)
    assert [translate("de", "pages", count=n) for n in (1, 1994)] == ["1 Seite", "1.994 Seiten"]


def test_flags_and_traces_of_other_packages_show_by_their_names():
    assert (
        translate("de", "flags.macros.name") == translate("en", "report.trace.macros") == "macros"
    )
