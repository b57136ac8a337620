// This file tests the games without a score, in which a move lowers one number.

package task

import (
	"slices"
	"strconv"
	"testing"
)

func TestDivisorGameMatchesTheOracle(t *testing.T) {
	for n := 1; n <= 30; n++ {
		wins := playSubtraction(n, func(n, x int) bool { return x < n && n%x == 0 })
		expectOutput(t, "divisor-game", strconv.Itoa(n), wins)
	}
}

func TestCoinsLine1MatchesTheOracle(t *testing.T) {
	for n := range 25 {
		wins := playSubtraction(n, func(_, x int) bool { return x <= 2 })
		expectOutput(t, "coins-line-1", strconv.Itoa(n), wins)
	}
}

func TestClosedForms(t *testing.T) {
	sizes := []int{999_999, 1_000_000}
	for n := 1; n <= 500; n++ {
		sizes = append(sizes, n)
	}
	for _, n := range sizes {
		expectOutput(t, "divisor-game", strconv.Itoa(n), n%2 == 0)
		expectOutput(t, "coins-line-1", strconv.Itoa(n), n%3 != 0)
	}
}

// The divisor 1 alone gives the right winner, so only this test would notice a missing move.
func TestDivisorsEqualTrialDivision(t *testing.T) {
	const largest = 1000
	sieve := newFactorSieve(largest)
	for m := 1; m <= largest; m++ {
		var want []int
		for x := 1; x <= m; x++ {
			if m%x == 0 {
				want = append(want, x)
			}
		}
		got := sieve.divisors(m)
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("%d: got %v, want %v", m, got, want)
		}
	}
}
