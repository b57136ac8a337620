// stone-game-3: who wins when a move takes the first 1, 2 or 3 stones.
//
// State:      the first stone i that remains.
// Recurrence: D(i) = max over x in 1..3 of (a[i] + … + a[i+x-1] - D(i+x)), D(n) = 0.
// Cost:       O(n) time and space.

package task

import "gamedp/internal/input"

func runStoneGame3(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 50_000, low: -1000, high: 1000}, func(stones []int64) string {
		return winnerName(stoneGame3(stones))
	})
}

// stoneGame3 returns Alice's lead.
func stoneGame3(a []int64) int64 {
	n := len(a)
	d := make([]int64, n+1)
	for i := n - 1; i >= 0; i-- {
		d[i] = a[i] - d[i+1]
		if i+2 <= n {
			d[i] = max(d[i], a[i]+a[i+1]-d[i+2])
		}
		if i+3 <= n {
			d[i] = max(d[i], a[i]+a[i+1]+a[i+2]-d[i+3])
		}
	}
	return d[0]
}
