"""The games that take from the front of a row, or from a number."""

import pytest

import oracles
from cases import line, on_row, output, random_row, small_rows
from gamedp.divisors import divisors, least_prime_factors
from gamedp.tasks import (
    coins_line_1,
    coins_line_2,
    divisor_game,
    stone_game_2,
    stone_game_3,
    stone_game_k,
)


def winner(alice, bob):
    return "Alice\n" if alice > bob else "Bob\n" if bob > alice else "Tie\n"


def lead_by_trying_every_take(row, k):
    leads = [0] * (len(row) + 1)
    for i in reversed(range(len(row))):
        leads[i] = max(sum(row[i:j]) - leads[j] for j in range(i + 1, min(i + k, len(row)) + 1))
    return leads[0]


def test_stone_game_3():
    for row in small_rows(-1000, 1000):
        alice, bob = oracles.take_up_to(row, 3)
        assert stone_game_3.solve(row) == alice - bob
        assert on_row("stone-game-3", row) == winner(alice, bob)


def test_stone_game_k():
    for row in small_rows(-1000, 1000):
        for k in range(1, len(row) + 1):
            alice, bob = oracles.take_up_to(row, k)
            assert stone_game_k.solve(row, k) == alice - bob
            assert output("stone-game-k", len(row), k, *row) == winner(alice, bob)


@pytest.mark.parametrize("k", [1, 2, 5, 40, 150])
@pytest.mark.parametrize("limits", [(-2, 2), (-1000, 1000), (-1000, 0)])
def test_the_window_equals_the_loop_over_takes(k, limits):
    row = random_row(150, *limits)
    assert stone_game_k.solve(row, k) == lead_by_trying_every_take(row, k)


def test_k_of_3_is_stone_game_3():
    row = random_row(5000, -1000, 1000)
    assert stone_game_k.solve(row, 3) == stone_game_3.solve(row)


def test_taking_everything_is_best_only_without_negatives():
    for row in small_rows(0, 1000):
        assert stone_game_k.solve(row, len(row)) == sum(row)
    assert stone_game_k.solve([1, -5], 2) == 6


def test_stone_game_2():
    for row in [*small_rows(1, 10**4), random_row(15, 1, 100), random_row(16, 1, 3)]:
        assert on_row("stone-game-2", row) == line(oracles.growing_takes(row)[0])


def test_the_stone_game_2_table_is_quadratic():
    assert sum(map(len, stone_game_2.fill_table([1] * 100))) <= 101**2


def test_coins_line_2():
    for row in small_rows(0, 10**7, shortest=0):
        first, second = oracles.take_up_to(row, 2)
        assert coins_line_2.solve(row) == first - second
        assert on_row("coins-line-2", row) == line(first > second)


def test_coins_line_1():
    for n in range(20):
        assert output("coins-line-1", n) == line(oracles.takes_last_coin(n))
    for n in [*range(300), 999_999, 10**6]:
        assert coins_line_1.solve(n) == (n % 3 != 0)


def test_divisor_game():
    for n in range(1, 150):
        assert output("divisor-game", n) == line(oracles.wins_divisor_game(n))
    for n in [1023, 1024, divisor_game.FORWARD_FROM, divisor_game.FORWARD_FROM + 1]:
        assert divisor_game.solve(n) == (n % 2 == 0)


def test_marking_wins_forward_gives_the_plain_table():
    for limit in [*range(1, 50), 5000]:
        assert list(divisor_game.forward_table(limit)) == divisor_game.plain_table(limit)


def test_the_sieve_gives_every_divisor_once():
    factors = least_prime_factors(31**2)
    for n in range(1, len(factors)):
        expected = [x for x in range(1, n + 1) if n % x == 0]
        assert sorted(divisors(n, factors)) == expected
