from textspur.language.detect import guess_from_samples

ENGLISH = "The committee met on Monday and agreed to open the new library before the winter. "
GERMAN = "Die Schüler finden das schön und hoffen, dass die Prüfung erst später beginnt. "


def test_samples_come_from_the_whole_text():
    assert guess_from_samples(ENGLISH * 200 + GERMAN * 800, 10) == "de"
    assert guess_from_samples(ENGLISH, 10) == "en"
