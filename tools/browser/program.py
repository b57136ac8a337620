"""The small suite's implementations: `program.py NAME TASK`. Those named for a fault have it."""

import sys

name, task = sys.argv[1:]
numbers = [int(word) for word in sys.stdin.read().split()]
out = sys.stdout.buffer

if task == "sum":
    out.write(b"%d\n" % sum(numbers) if name != "sloppy" else b"%d\r\n" % sum(numbers))
elif task == "count":
    lines = [b"%d\n" % number for number in range(sum(numbers))]
    if name == "clumsy" and len(lines) > 5000:
        lines[5000] = b"5x00\n"
    out.writelines(lines)
elif task == "echo" and name == "rude":
    markup = b"</pre><script>window.injected = 1</script><img src=x onerror=window.injected=1>"
    out.write(b"\0\x1b\xff]]>" + markup)
    sys.stderr.buffer.write(markup)
else:
    out.write(b"%d\n" % len(numbers))
