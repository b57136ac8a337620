// divisor-game: a move subtracts a divisor of N that is less than N, and a player with no move loses.
//
// State:      the number N.
// Recurrence: N wins if N - x loses for some such divisor x. As x divides N just when it
//             divides N - x, a losing m makes m + x a win for each divisor x of m.
// Cost:       O(N log N) time, the count of all the divisors up to N, and O(N) space.

package task

import "gamedp/internal/input"

func runDivisorGame(in *input.Reader) (string, error) {
	return answer(in, in.Int("N", 1, 1e6), divisorGame)
}

func divisorGame(n int) bool {
	factors := sievePrimeFactors(n)
	wins := make([]bool, n+1)
	var divisors []int32
	for m := 1; m < n; m++ {
		if wins[m] {
			continue
		}
		divisors = factors.divisors(int32(m), divisors)
		for _, x := range divisors {
			if from := m + int(x); from <= n {
				wins[from] = true
			}
		}
	}
	return wins[n]
}

// primeFactors holds the least prime factor of each index from 2 up.
type primeFactors []int32

func sievePrimeFactors(n int) primeFactors {
	least := make(primeFactors, n+1)
	for p := 2; p <= n; p++ {
		if least[p] != 0 {
			continue
		}
		for multiple := p; multiple <= n; multiple += p {
			if least[multiple] == 0 {
				least[multiple] = int32(p)
			}
		}
	}
	return least
}

// divisors lists those of m, itself included, reusing the memory of scratch.
func (least primeFactors) divisors(m int32, scratch []int32) []int32 {
	found := append(scratch[:0], 1)
	for m > 1 {
		// Each further power of p multiplies the divisors that the last one added.
		p, batch := least[m], len(found)
		for ; least[m] == p; m /= p {
			for _, divisor := range found[len(found)-batch:] {
				found = append(found, divisor*p)
			}
		}
	}
	return found
}
