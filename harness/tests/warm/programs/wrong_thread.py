"""Prints a stray line from a thread that outlives the main one."""

import sys
import threading


def say_goodbye() -> None:
    threading.main_thread().join()
    print("bye")


threading.Thread(target=say_goodbye).start()
print(sum(map(int, sys.stdin.read().split()[1:])))
