// max-collect: the first player's total in Ends.
//
// State:      the coins a[i..j] that remain.
// Recurrence: see ends.NewTable. With sum S and lead D, the total is (S + D) / 2.
// Cost:       O(n²) time and space.

package task

import (
	"gamedp/internal/ends"
	"gamedp/internal/input"
)

func runMaxCollect(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 2000, low: 0, high: 1e7}, maxCollect)
}

func maxCollect(coins []int64) int64 {
	first, _ := ends.NewTable(coins).Totals()
	return first
}
