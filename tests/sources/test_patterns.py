import pytest

from textspur.outcome import TextspurError
from textspur.sources.patterns import path_labeller

FULL = "{semester}/{course}/{submitter}_*.pdf"


def told(pattern, path, source="/mnt/share"):
    labels = path_labeller(source, pattern)(path)
    who = [(one.identifier, one.name) for one in labels.submitters]
    return labels.semester and labels.semester.name, labels.course, who


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        (FULL, "WS2023/Algebra 2/1001_my_thesis.PDF", ("WS 2023/24", "Algebra 2", [("1001", None)])),
        (FULL, "WiSe 23/24/Logik/1+2_x.pdf", ("WS 2023/24", "Logik", [("1", None), ("2", None)])),
        (FULL, "2024S/101/7_x.pdf", ("SS 2024", "101", [("7", None)])),
        (FULL, "SoSe24/10/7_x.pdf", ("SS 2024", "10", [("7", None)])),
        (FULL, "SoSe24/stray.pdf", ("SS 2024", None, [])),
        (FULL, "misc/Logik/7_x.pdf", (None, "Logik", [("7", None)])),
        ("{course}/{submitter}", "Logik/s77.pdf", (None, "Logik", [("s77", None)])),
        ("{course}/{submitter}", "Logik/a.muster/deep/x.pdf", (None, "Logik", [("a.muster", None)])),
        ("**/{submitter}-{name}.*", "a/b/7-Ada_Eins.pdf", (None, None, [("7", "Ada Eins")])),
        (None, "SS24/survey of WS23.pdf", ("SS 2024", None, [])),
        (None, "SS24/WS23/x.pdf", (None, None, [])),
        (None, "x.zip/Ada Eins_41_assignsubmission_file_/a.pdf", (None, None, [("moodle:41", "Ada Eins")])),
        (None, "x.zip/Essay/Abgaben/Eins_Ada_a_eins_2023/a.pdf", (None, None, [("a_eins", "Ada Eins")])),
        (None, "x.zip/Eins_Ada_aeins_4711/a.pdf", (None, None, [("aeins", "Ada Eins")])),
        (None, "x.zip/Meine_Thesis_Version_3/a.pdf", (None, None, [])),
        (None, "Abgaben/von_der_Eins_Ada_ae1_7/a.pdf", (None, None, [("ae1", "Ada von der Eins")])),
        (None, "x.zip/Participant_5_assignsubmission_file_/a.pdf", (None, None, [("moodle:5", None)])),
        (None, "x.zip/Teilnehmer_in_5_assignsubmission_file_/a.pdf", (None, None, [("moodle:5", None)])),
        (None, "Gruppe 1-Ada-Lu Eins_5_assignsubmission_file_/a.pdf", (None, None, [("moodle:5", "Ada-Lu Eins")])),
        ("{submitter}_*", "Müller_Ada.pdf", (None, None, [(None, "Müller")])),
        ("{submitter}_*", "bachelorarbeit_eins.pdf", (None, None, [])),
        (None, "x.zip/Eins_Ada_Essay_2023/a.pdf", (None, None, [])),
    ],
)  # fmt: skip
def test_what_a_path_tells(pattern, path, expected):
    assert told(pattern, path) == expected


def test_the_source_itself_may_name_the_semester():
    assert told(None, "a.pdf", "/mnt/Fall 2023")[0] == "WS 2023/24"


def test_a_misspelt_placeholder_is_named():
    with pytest.raises(TextspurError, match="semster"):
        told("{semster}/*", "a")


@pytest.mark.parametrize("pattern", ["a/***/b", "**/**/{name}"])
def test_a_row_of_stars_is_refused(pattern):
    with pytest.raises(TextspurError, match="once"):
        told(pattern, "a")
