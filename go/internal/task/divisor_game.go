// divisor-game: a move subtracts a divisor of N that is less than N, and a player with no move loses.
//
// State:      the number N. W(N) is whether the mover wins.
// Recurrence: W(N) is true if W(N - x) is false for some divisor x < N. So W(1) is false.
// Cost:       O(N log N) time, the count of all the divisors up to N, and O(N) space.

package task

import "gamedp/internal/input"

func runDivisorGame(in *input.Reader) (string, error) {
	return solveAndFormat(in, in.Int("N", 1, 1e6), divisorGame)
}

func divisorGame(start int) bool {
	sieve := newFactorSieve(start)
	wins := make([]bool, start+1)
	for n := 2; n <= start; n++ {
		for _, x := range sieve.divisors(n) {
			if x < n && !wins[n-x] {
				wins[n] = true
				break
			}
		}
	}
	return wins[start]
}
