from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from textspur.semester import Semester, find_semesters, parse_semester
from textspur.settings import Semesters

WINTER, SUMMER = Semester(2023, True), Semester(2024, False)


@pytest.mark.parametrize(
    "spelling",
    "WS2023|ws23|WS 23/24|WiSe 23/24|WiSe23-24|WS2324|WS 2023/2024|ws_2023_24|2023W|2023WS|23W|W23|"
    "Wintersemester 2023/24|Winter term 2023–24|Fall 2023|autumn-2023|HS2023|2023 Fall|ZS 2023/24|"
    "2023-24 WiSe|Herbstsemester 2023|Fall '23|WS202324".split("|"),
)
def test_winter_spellings(spelling):
    assert parse_semester(spelling) == WINTER


@pytest.mark.parametrize(
    "spelling",
    "SoSe24|SS2024|ss 24|2024S|2024-S|24S|Sommersemester 2024|Spring 2024|Summer 2024|FS24|"
    "2024_SoSe|LS 2023/24|Frühjahrssemester 2024".split("|"),
)
def test_summer_spellings(spelling):
    assert parse_semester(spelling) == SUMMER


@pytest.mark.parametrize(
    "text",
    ["", "2023", "Klass2023", "News23", "HS123456", "2024_S_Muster", "WS23 SS24", "s1234567"],
)
def test_what_is_unclear_stays_unknown(text):
    assert parse_semester(text) is None


def test_a_number_after_the_semester_is_not_part_of_it():
    assert find_semesters("WS2023/1234567") == {WINTER}
    assert find_semesters("SS24/01") == {SUMMER}
    assert not find_semesters("LS11/Hausarbeit Fall 12.pdf")
    assert find_semesters("WS23_SS24") == {WINTER, SUMMER}


@given(st.dates(date(1971, 1, 1), date(2098, 1, 1)), st.sampled_from([(4, 10), (3, 10), (2, 8)]))
def test_semesters_tile_the_calendar_and_their_names_read_back(day, months):
    semester = Semester.containing(day, Semesters(*months))
    assert (
        semester.start(Semesters(*months)) <= day < semester.following().start(Semesters(*months))
    )
    assert semester.key < semester.following().key
    assert parse_semester(semester.name) == semester
