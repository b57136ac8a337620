// move-sequence: every move of a perfect game of Ends, and the totals.
//
// State:      the coins a[i..j] that remain.
// Recurrence: see ends.NewTable. The moves are read off it, from the whole row down to one coin.
// Cost:       O(n²) time and space for the table, O(n) for the walk.

package task

import (
	"fmt"

	"gamedp/internal/ends"
	"gamedp/internal/input"
)

func runMoveSequence(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 2000, low: -1e7, high: 1e7}, func(coins []int64) string {
		moves, first, second := moveSequence(coins)
		return fmt.Sprintf("%s\n%d %d", moves, first, second)
	})
}

func moveSequence(coins []int64) (moves string, first, second int64) {
	table := ends.NewTable(coins)
	letters := make([]byte, 0, len(coins))
	for i, j := 0, len(coins)-1; i <= j; {
		if table.TakesLeft(i, j) {
			letters = append(letters, 'L')
			i++
		} else {
			letters = append(letters, 'R')
			j--
		}
	}
	first, second = table.Totals()
	return string(letters), first, second
}
