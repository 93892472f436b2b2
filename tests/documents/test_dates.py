from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.documents.dates import seconds_since_1970

ZONES = st.integers(-48, 56).map(lambda quarters: timezone(timedelta(minutes=15 * quarters)))


@given(st.datetimes(datetime(1900, 1, 1), datetime(2200, 1, 1), timezones=ZONES))
def test_iso_text_is_read_as_python_reads_it(moment):
    assert float(seconds_since_1970(moment.isoformat())) == moment.timestamp()


@pytest.mark.parametrize(
    "text",
    [
        "2027/1/5 8:00",
        " 2027.01.05 08:00:00 ",
        "2027年1月5日8时",
        "2027年1月5日 8点0分",
        "２０２７/１/５　８：００",
        "20270105T080000Z",
        "2027-01-05 16:00 UTC+8",
    ],
)
def test_spellings_of_one_moment(text):
    assert seconds_since_1970(text) == datetime(2027, 1, 5, 8, tzinfo=UTC).timestamp()


def test_a_day_may_end_at_24():
    assert seconds_since_1970("2027-01-04 24:00") == seconds_since_1970("2027-01-05")


@pytest.mark.parametrize(
    "text", ["", "2027", "2027-02-29", "5/1/2027", "2027-01-05 25:00", "2027-01-05 8:60", "soon"]
)
def test_what_is_no_date(text):
    assert seconds_since_1970(text) is None
