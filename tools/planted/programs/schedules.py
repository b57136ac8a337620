"""Reads a local time and a cron expression, and prints the next times at which the job runs."""

from datetime import datetime
from itertools import islice

from cronsim import CronSim, CronSimError

REJECTIONS = (ValueError, OverflowError, CronSimError)
MAX_BYTES = 256
RUNS = 5


def solve(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValueError("the schedule is too large")
    stamp, _, expression = data.decode().strip().partition(" ")
    start = datetime.fromisoformat(stamp)
    if start.tzinfo is not None:
        raise ValueError("expected a time without a zone")
    runs = islice(CronSim(expression, start), RUNS)
    return "".join(f"{run.isoformat(timespec='minutes')}\n" for run in runs)
