"""Reads an ISO 8601 duration, time stamp or date, and prints it in its usual form."""

import isodate

REJECTIONS = (ValueError, ArithmeticError)


def solve(data: bytes) -> str:
    text = data.decode().strip()
    if "P" in text:
        return f"{isodate.duration_isoformat(isodate.parse_duration(text))}\n"
    if "T" in text:
        return f"{isodate.parse_datetime(text).isoformat()}\n"
    return f"{isodate.date_isoformat(isodate.parse_date(text))}\n"
