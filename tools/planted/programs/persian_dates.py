"""Reads a Persian date, its format and another format, such as "1402/7/9 | %Y/%m/%d | %A %B".

Prints the Gregorian date, then converts that back and prints it in the other format.
"""

import jdatetime

# A format that repeats a field makes the library raise the error of `re`.
REJECTIONS = (Exception,)
MAX_BYTES = 200


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the input is too long")
    text, given, wanted = (part.strip() for part in data.decode().split("|"))
    gregorian = jdatetime.datetime.strptime(text, given).togregorian()
    persian = jdatetime.datetime.fromgregorian(datetime=gregorian)
    return f"{gregorian.isoformat()}\n{persian.strftime(wanted)}\n"
