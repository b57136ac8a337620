"""Reads a Java `.properties` file in UTF-8, and writes its entries again in ASCII."""

import javaproperties

REJECTIONS = (UnicodeDecodeError, javaproperties.InvalidUEscapeError)


def solve(data: bytes) -> str:
    return str(javaproperties.dumps(javaproperties.loads(data.decode()), timestamp=False))
