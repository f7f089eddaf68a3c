from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textspur.readers.dates import parse_date


@pytest.mark.parametrize(
    ("raw", "meant"),
    [
        ("D:20200304050607+01'00'", "2020-03-04T05:06:07+01:00"),
        ("D:20200304050607-03'30", "2020-03-04T05:06:07-03:30"),
        ("D:20200304050607Z00'00'", "2020-03-04T05:06:07+00:00"),
        ("D:20200304050607", "2020-03-04T05:06:07"),
        ("20200304050607.25", "2020-03-04T05:06:07.250000"),
        ("D:2020", "2020-01-01T00:00:00"),
        ("2020-03", "2020-03-01T00:00:00"),
        ("2020-03-04T05:06:07.123456789Z", "2020-03-04T05:06:07.123456+00:00"),
        ("4.3.2020 05:06", "2020-03-04T05:06:00"),
        ("3/24/2020 5:06 PM", "2020-03-24T17:06:00"),
        ("Wed Mar  4 05:06:07 CET 2020", "2020-03-04T05:06:07"),
        ("4 March 2020 05:06 GMT+1", "2020-03-04T05:06:00+01:00"),
        ("4 March 2020 05:06 UTC", "2020-03-04T05:06:00+00:00"),
    ],
)
def test_clear_dates(raw, meant):
    assert parse_date(raw).isoformat() == meant


@pytest.mark.parametrize(
    "raw",
    [
        *("", "D:", "yesterday", "March 2020", "3/4/2020", "D:20201399", "D:00000000000000"),
        *("1601-01-01T00:00:00Z", "D:19700101010000+01'00'", "4 March 2020 05:06 +9900"),
        "31 March 2024 10:" + "9" * 30,
    ],
)
def test_unclear_dates_and_placeholders(raw):
    assert parse_date(raw) is None


@settings(derandomize=True)
@given(st.datetimes(datetime(1981, 1, 1), datetime(2200, 1, 1)))
def test_dates_survive_a_round_trip(moment):
    assert parse_date(moment.isoformat()) == moment
    assert parse_date(f"D:{moment:%Y%m%d%H%M%S}") == moment.replace(microsecond=0)


@settings(derandomize=True, max_examples=300)
@given(st.text("D:0129+-'.Z/ TMar"))
def test_any_text_gives_a_usable_date_or_none(raw):
    moment = parse_date(raw)
    assert moment is None or datetime.fromisoformat(moment.isoformat()) == moment
