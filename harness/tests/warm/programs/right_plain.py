"""Reads lines and prints, as most solutions do."""

input()
print(sum(map(int, input().split())))
