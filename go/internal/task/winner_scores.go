// winner-scores: who wins Ends, and with what totals.
//
// State:      the coins a[i..j] that remain.
// Recurrence: see ends.NewTable. With sum S and lead D, the totals are (S ± D) / 2.
// Cost:       O(n²) time and space.

package task

import (
	"fmt"

	"gamedp/internal/ends"
	"gamedp/internal/input"
)

func runWinnerScores(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 1000, low: 0, high: 1e7}, func(coins []int64) string {
		return fmt.Sprint(winnerScores(coins))
	})
}

// winnerScores returns the winner, 1 or 2, or 0 on a tie, and both totals.
func winnerScores(coins []int64) (winner int, first, second int64) {
	first, second = ends.NewTable(coins).Totals()
	switch {
	case first > second:
		winner = 1
	case second > first:
		winner = 2
	}
	return winner, first, second
}
