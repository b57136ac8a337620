"""Converts dates between the Gregorian and the Hebrew calendar, and names their holidays.

Each line is a calendar and a date, such as "G 2024-03-15" or "H 5784-13-05". Counts of years,
months and days may follow, which are added in the Hebrew calendar.
"""

import re

from pyluach import dates

REJECTIONS = (ValueError,)
MAX_BYTES = 256
MAX_LINES = 6
LINE = re.compile(r"([GH]) (\d{1,4})-(\d\d?)-(\d\d?)((?: [+-]?\d\d?){0,3})", re.ASCII)


def converted(line: str) -> str:
    match = LINE.fullmatch(line.strip())
    if match is None:
        raise ValueError("a line needs a calendar, a date and at most three counts")
    calendar = dates.GregorianDate if match[1] == "G" else dates.HebrewDate
    date = calendar(*map(int, match.group(2, 3, 4))).to_heb()
    if match[5]:
        date = date.add(*map(int, match[5].split()))
    hebrew = f"{date.day} {date.month_name()} {date.year} | {date.hebrew_date_string()}"
    holiday = date.holiday(prefix_day=True) or "no holiday"
    return f"{date.to_greg()!s} | day {date.weekday()} | {hebrew} | {holiday}\n"


def solve(data: bytes) -> str:
    lines = data.strip().split(b"\n")
    if len(data) > MAX_BYTES or len(lines) > MAX_LINES:
        raise ValueError("the input is too long")
    return "".join(converted(line.decode()) for line in lines)
