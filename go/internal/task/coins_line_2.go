// coins-line-2: whether the first player collects more when a move takes the first 1 or 2 coins.
//
// State:      the first coin i that remains.
// Recurrence: D(i) = max(a[i] - D(i+1), a[i] + a[i+1] - D(i+2)), D(n) = 0. A tie is no win.
// Cost:       O(n) time, O(1) extra space.

package task

import "gamedp/internal/input"

func runCoinsLine2(in *input.Reader) (string, error) {
	return answerRow(in, rowLimits{minN: 0, maxN: 1e5, low: 0, high: 1e7}, func(coins []int64) bool {
		return coinsLine2(coins) > 0
	})
}

// coinsLine2 returns the first player's lead.
func coinsLine2(coins []int64) int64 {
	var after1, after2 int64 // D(i+1) and D(i+2)
	for i := len(coins) - 1; i >= 0; i-- {
		lead := coins[i] - after1
		if i+1 < len(coins) {
			lead = max(lead, coins[i]+coins[i+1]-after2)
		}
		after1, after2 = lead, after1
	}
	return after1
}
