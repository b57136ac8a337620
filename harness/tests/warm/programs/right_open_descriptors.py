"""Uses open(0), and leaves a writer for the interpreter to flush."""

numbers = open(0).read().split()  # noqa: SIM115
out = open(1, "w")  # noqa: SIM115
out.write(f"{sum(map(int, numbers[1:]))}\n")
