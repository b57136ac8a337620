// memo-vs-table: the lead in Ends, found from the top down and from the bottom up.
//
// State:      the coins a[i..j] that remain.
// Recurrence: D(i, i) = a[i], D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)).
// Cost:       O(n²) time and space either way, but the recursion is also n calls deep.

package task

import (
	"fmt"

	"gamedp/internal/ends"
	"gamedp/internal/input"
)

// maxTopDown is the longest row given to the recursion. That depth fits every language's stack.
const maxTopDown = 200

func runMemoVsTable(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 5000, low: -1e7, high: 1e7}, func(coins []int64) string {
		topDown := "skipped"
		if len(coins) <= maxTopDown {
			topDown = fmt.Sprint(ends.MemoizedRecursion(coins))
		}
		return fmt.Sprintf("top-down %s\nbottom-up %d", topDown, ends.NewTable(coins).Lead())
	})
}
