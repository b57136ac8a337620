// coins-line-1: a move takes 1 or 2 coins, and whoever takes the last one wins.
//
// State:      the number n of coins that remain. W(n) is whether the mover wins.
// Recurrence: W(n) = not W(n-1) or not W(n-2), with W(0) = false and W(1) = true.
// Cost:       O(n) time and space.

package task

import "gamedp/internal/input"

func runCoinsLine1(in *input.Reader) (string, error) {
	return solveAndFormat(in, in.Int("n", 0, 1e6), coinsLine1)
}

func coinsLine1(coins int) bool {
	wins := make([]bool, coins+1)
	for n := 1; n <= coins; n++ {
		wins[n] = n == 1 || !wins[n-1] || !wins[n-2]
	}
	return wins[coins]
}
