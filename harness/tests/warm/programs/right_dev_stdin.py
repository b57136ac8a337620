"""Opens its streams by name."""

with open("/dev/stdin") as source, open("/dev/stdout", "w") as out:
    print(sum(map(int, source.read().split()[1:])), file=out)
