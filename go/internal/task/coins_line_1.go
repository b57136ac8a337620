// coins-line-1: a move takes 1 or 2 coins, and whoever takes the last one wins.
//
// State:      the number of coins that remain.
// Recurrence: W(n) = not W(n-1) or not W(n-2), from W(0) = false and W(1) = true.
// Cost:       O(n) time, O(1) space.

package task

import "gamedp/internal/input"

func runCoinsLine1(in *input.Reader) (string, error) {
	return answer(in, in.Int("n", 0, 1e6), coinsLine1)
}

func coinsLine1(n int) bool {
	wins, winsWithOneMore := false, true
	for range n {
		wins, winsWithOneMore = winsWithOneMore, !winsWithOneMore || !wins
	}
	return wins
}
