"""The games played out by their literal rules. Nothing here comes from the solvers."""

from functools import cache


def best_outcome(outcomes):
    """Of the pairs (my total, your total), the first that gives me most."""
    return max(outcomes, key=lambda outcome: outcome[0])


def after_move(gain, rest):
    """My outcome when I gain something and you then get the outcome `rest`."""
    yours, mine = rest
    return gain + mine, yours


def ends(row, bonus=0):
    if not row:
        return 0, 0
    extra = bonus if len(row) == 1 else 0
    left = after_move(row[0] + extra, ends(row[1:], bonus))
    right = after_move(row[-1] + extra, ends(row[:-1], bonus))
    return best_outcome([left, right])


def ends_lead(row):
    mine, yours = ends(row)
    return mine - yours


def ends_moves(row):
    """The letters of the best game that goes left whenever it can."""
    if not row:
        return ""
    if after_move(row[0], ends(row[1:])) == ends(row):
        return "L" + ends_moves(row[1:])
    return "R" + ends_moves(row[:-1])


def take_up_to(row, most):
    if not row:
        return 0, 0
    takes = range(1, min(most, len(row)) + 1)
    return best_outcome(after_move(sum(row[:x]), take_up_to(row[x:], most)) for x in takes)


def growing_takes(row, m=1):
    if not row:
        return 0, 0
    takes = range(1, min(2 * m, len(row)) + 1)
    return best_outcome(after_move(sum(row[:x]), growing_takes(row[x:], max(m, x))) for x in takes)


@cache
def wins_divisor_game(number):
    return any(not wins_divisor_game(number - x) for x in range(1, number) if number % x == 0)


def takes_last_coin(coins):
    return any(not takes_last_coin(coins - x) for x in (1, 2) if x <= coins)
