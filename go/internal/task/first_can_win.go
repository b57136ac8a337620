// first-can-win: whether the first player wins Ends, where a tie counts as a win.
//
// State:      the coins a[i..j] that remain.
// Recurrence: see ends.NewTable. The answer is D ≥ 0.
// Cost:       O(n²) time and space.

package task

import (
	"gamedp/internal/ends"
	"gamedp/internal/input"
)

func runFirstCanWin(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 1000, low: 0, high: 1e7}, firstCanWin)
}

func firstCanWin(coins []int64) bool {
	return ends.NewTable(coins).Lead() >= 0
}
