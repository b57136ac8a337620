"""The game-DP tasks in Python.

Start-up is a main cost, so a run imports only the task that it needs, and nothing imports `typing`
or `collections`. Names needed only by annotations sit behind a local `TYPE_CHECKING = False`.
"""
