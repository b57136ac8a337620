// first-move: the best opening in Ends.
//
// State:      the coins a[i..j] that remain.
// Recurrence: see ends.NewTable. Left is best when a[i] - D(i+1, j) attains D(i, j).
// Cost:       O(n²) time and space.

package task

import (
	"gamedp/internal/ends"
	"gamedp/internal/input"
)

func runFirstMove(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 1000, low: -1e7, high: 1e7}, firstMove)
}

func firstMove(coins []int64) string {
	if ends.NewTable(coins).TakesLeft(0, len(coins)-1) {
		return "left"
	}
	return "right"
}
