// predict-diff: the first player's lead in Ends.
//
// State:      the coins a[i..j] that remain.
// Recurrence: D(i, i) = a[i], D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)).
// Cost:       O(n²) time and space, in ends.Table.

package task

import (
	"gamedp/internal/ends"
	"gamedp/internal/input"
)

func runPredictDiff(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 1000, low: -1e7, high: 1e7}, predictDiff)
}

func predictDiff(coins []int64) int64 {
	return ends.NewTable(coins).Lead()
}
