"""Prints when the interpreter frees an object."""

import sys


class Answer:
    total = sum(map(int, sys.stdin.read().split()[1:]))

    def __del__(self) -> None:
        print(self.total)


answer = Answer()
