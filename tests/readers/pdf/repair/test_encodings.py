from textspur.readers.pdf.repair.encodings import fitting


def test_the_signs_of_texs_companion_font_are_told_by_their_numbers():
    encoding = fitting({176: "°", 181: "", 177: "", 189: "Į"})
    assert [encoding[code] for code in (181, 177, 189)] == ["µ", "±", "½"]


def test_letters_at_the_same_numbers_are_no_signs():
    assert fitting({181: "ţ", 177: "ś"}) == {}
