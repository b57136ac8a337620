"""Adds the numbers after a count. The first argument names a bug."""

import sys

bug = sys.argv[1]
count, *numbers = map(int, sys.stdin.read().split() or [-1])
if count != len(numbers) and bug != "lax":
    print("error: wrong count", file=sys.stderr)
    sys.exit(2)
if bug == "crash" and 0 in numbers:
    sys.exit("cannot divide by zero")
total = sum(map(abs, numbers) if bug == "abs" else numbers)
forms = {"crlf": "{}\r\n", "bare": "{}", "spaced": "{} \n", "mute": "", "chatty": "total?\n{}\n"}
sys.stdout.write(forms.get(bug, "{}\n").format(total))
