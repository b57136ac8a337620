"""Prints from a thread that outlives the main one."""

import sys
import threading


def solve() -> None:
    threading.main_thread().join()
    print(sum(map(int, sys.stdin.read().split()[1:])))


threading.stack_size(1 << 26)
threading.Thread(target=solve).start()
