// coins-line-2: whether the first player collects more when a move takes the first 1 or 2 coins.
//
// State:      the first coin i that remains.
// Recurrence: D(i) = max(a[i] - D(i+1), a[i] + a[i+1] - D(i+2)), D(n) = 0. A tie is not a win.
// Cost:       O(n) time and space.

package task

import "gamedp/internal/input"

func runCoinsLine2(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 0, maxN: 1e5, low: 0, high: 1e7}, func(coins []int64) bool {
		return coinsLine2(coins) > 0
	})
}

// coinsLine2 returns the first player's lead.
func coinsLine2(a []int64) int64 {
	n := len(a)
	d := make([]int64, n+1)
	for i := n - 1; i >= 0; i-- {
		d[i] = a[i] - d[i+1]
		if i+2 <= n {
			d[i] = max(d[i], a[i]+a[i+1]-d[i+2])
		}
	}
	return d[0]
}
