"""The game-DP tasks in Python.

Start with `ends`, which holds the table that most tasks use. Each task is a module of `tasks`.
"""
