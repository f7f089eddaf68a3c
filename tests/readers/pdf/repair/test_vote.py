from textspur.readers.pdf.repair.standins import Shape, StandIns
from textspur.readers.pdf.repair.vote import settle


def settled(text, shape):
    stand_ins = StandIns()
    line = text.replace("#", stand_ins.code(shape))
    return settle(stand_ins.shapes, [line], line)[0]


def test_words_outvote_a_likelier_look():
    text = "the #ittle gir# wou#d #ike to p#ay with a ye##ow ba##"
    assert settled(text, Shape({"I": -0.1, "l": -2.5})) == text.replace("#", "l")


def test_many_words_find_a_letter_that_the_model_missed():
    text = "the #reen #arden be#an to #row a#ain in the bri#ht li#ht of sprin#"
    assert settled(text, Shape({"9": -3, "q": -0.1})) == text.replace("#", "g")


def test_a_clear_look_stands_in_a_name():
    assert settled("we met Mr Br#wn in the town", Shape({"ø": 0, "o": -14})).count("Brøwn") == 1


def test_an_unknown_glyph_is_marked_in_a_word_and_dropped_outside():
    assert settled("xq#zv and # more", Shape({"": 0})).split() == ["xq\ufffdzv", "and", "more"]


def test_a_stand_in_is_always_one_code_point():
    stand_ins = StandIns()
    assert [len(stand_ins.code(text)) for text in ("", "a", "ffi")] == [1, 1, 1]
    assert stand_ins.expand(f"o{stand_ins.code('ffi')}ce") == "office"
