import sys

try:
    n = int(input())
except (ValueError, EOFError):
    print("error: no integer", file=sys.stderr)
    sys.exit(2)
print(n // 2)
