"""Three tasks with bugs that can be switched on. Usage: program.py BUGS (TASK | --serve)."""

import json
import sys

bugs = set(sys.argv[1].split(","))


def length(text):
    if "astral-pair" in bugs and sum(c > "\uffff" for c in text) > 1:
        return len(text) + 1
    return len(text.encode("utf-16-le", "surrogatepass")) // 2 if "utf16" in bugs else len(text)


def upper(text):
    if "ascii-case" in bugs:
        return "".join(c.upper() if c.isascii() else c for c in text)
    return text.upper()


def total(numbers):
    return (sum(numbers) + 2**31) % 2**32 - 2**31 if "sum32" in bugs else sum(numbers)


def half(number):
    if "even-half" in bugs and number < 0 and number % 2 == 0:
        return -number // 2
    if "large-half" in bugs and number < -1000:
        return number // 2 + 2
    return -(-number // 2) if "division" in bugs and number < 0 else number // 2


def ordered(words):
    return sorted(words, key=str.swapcase if "sort" in bugs else None)


def largest(numbers):
    return max(numbers, default=0 if "empty" in bugs else None)


def identity(number):
    return int(float(number)) if "double" in bugs else number


def trimmed(text):
    return text.strip() if "trim" in bugs else text.strip(" ")


def count(words):
    if "crash" in bugs and "" in words:
        return words[len(words)]
    return len(words) if "distinct" not in bugs else len(set(words))


def typed(value, kind):
    if type(value) is not kind or (kind is int and abs(value) >= 2**64):
        raise ValueError
    if kind is str:
        value.encode()
    return value


def order(text):
    """JSON in and out."""
    data = typed(json.loads(text), dict)
    name, number = typed(data.get("name"), str), typed(data.get("id"), int)
    amounts = [typed(one, int) for one in typed(data.get("amounts"), list)]
    tags = [typed(one, str) for one in typed(data.get("tags"), list)]
    return json.dumps(
        {
            "id": identity(number),
            "length": length(name),
            "shout": upper(name),
            "clean": trimmed(name),
            "total": total(amounts),
            "halves": [half(one) for one in amounts],
            "largest": largest(amounts),
            "sorted": ordered(tags),
            "count": count(tags),
        }
    )


def command(text):
    """A line of text that starts with a keyword, and one bare value out."""
    keyword, *words = text.removesuffix("\n").split(" ")
    if keyword in ("sum", "half", "max", "id"):
        numbers = [typed(int(word), int) for word in words]
        if keyword in ("half", "id"):
            (number,) = numbers
            return half(number) if keyword == "half" else identity(number)
        return total(numbers) if keyword == "sum" else largest(numbers)
    if keyword not in ("len", "upper", "sort") or "\n" in text[:-1]:
        raise ValueError
    if keyword == "sort":
        return " ".join(ordered(words))
    return (length if keyword == "len" else upper)(" ".join(words))


def report(text):
    """A title, a line of numbers and a line of words, and labelled lines out."""
    title, numbers, words = text.removesuffix("\n").split("\n")
    numbers = [typed(int(word), int) for word in numbers.split()]
    fields = {
        "length": length(title),
        "shout": upper(title),
        "total": total(numbers),
        "halves": ",".join(str(half(one)) for one in numbers),
        "largest": largest(numbers),
        "sorted": " ".join(ordered(words.split())),
        "count": count(words.split()),
    }
    return "\n".join(f"{label}: {value}" for label, value in fields.items())


def answer(task, stdin):
    try:
        return 0, f"{globals()[task](stdin.decode())}\n".encode(), b""
    except (ValueError, RecursionError):
        return 2, b"", b"error: bad input\n"


if sys.argv[2] == "--serve":
    sys.stdout.buffer.write(b"conform 1\n")
    sys.stdout.flush()
    for header in sys.stdin.buffer:
        task, size = header.decode().split()
        code, stdout, stderr = answer(task, sys.stdin.buffer.read(int(size)))
        sys.stdout.buffer.write(
            b"%d %d %d\n%b%b" % (code, len(stdout), len(stderr), stdout, stderr)
        )
        sys.stdout.flush()
else:
    code, stdout, stderr = answer(sys.argv[2], sys.stdin.buffer.read())
    sys.stdout.buffer.write(stdout)
    sys.stderr.buffer.write(stderr)
    sys.exit(code)
