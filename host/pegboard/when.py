"""A day, or a day and a time, as typed on the command line."""

import re
from datetime import date, datetime, time, timedelta, timezone
from typing import NamedTuple

from pegboard.errors import PegboardError

YEARS = range(1900, 3000)
_DAYS_AGO = {"today": 0, "yesterday": 1}


class When(NamedTuple):
    """As the log's columns of these names hold it."""

    started: int
    offset_minutes: int
    timed: bool

    @classmethod
    def of(cls, moment: date) -> "When":
        """A time with no offset is taken as this PC's."""
        timed = isinstance(moment, datetime)
        if not isinstance(moment, datetime):
            moment = datetime.combine(moment, time(12), timezone.utc)
        elif moment.tzinfo is None:  # Windows knows no offset before 1970
            like = moment if moment.year > 1970 else datetime(1971, moment.month, 15)
            moment = moment.replace(tzinfo=like.astimezone().tzinfo)
        offset = moment.utcoffset() or timedelta()
        return cls(int(moment.timestamp()), round(offset.total_seconds() / 60), timed)


def day(typed: str) -> date:
    word = typed.strip().lower()
    if word in _DAYS_AGO:
        return date.today() - timedelta(days=_DAYS_AGO[word])
    parts = re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", word)
    if not parts:
        raise PegboardError(f"{typed!r} is not a date: write it as 2026-12-25, today or yesterday")
    year, month, of_month = map(int, parts.groups())
    try:
        if year in YEARS:
            return date(year, month, of_month)
    except ValueError:
        pass
    raise PegboardError(f"there is no such day as {typed!r}: write the year, the month and the day")


def moment(typed: str) -> When:
    """A day in the past, and perhaps a time."""
    parts = re.fullmatch(r"(.+?)[ T]+([01]?\d|2[0-3]):([0-5]\d)", typed.strip())
    on = day(parts[1] if parts else typed)
    if on > date.today():
        raise PegboardError(f"{on} has not come yet: check the date, and this PC's clock")
    return When.of(datetime.combine(on, time(int(parts[2]), int(parts[3]))) if parts else on)
