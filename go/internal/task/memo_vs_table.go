// memo-vs-table: the lead in Ends, found from the top down and from the bottom up.
//
// State:      the coins a[i..j] that remain.
// Recurrence: D(i, i) = a[i], D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)).
// Cost:       O(n²) time and space either way, but the recursion is also n calls deep.

package task

import (
	"fmt"
	"math"

	"gamedp/internal/ends"
	"gamedp/internal/input"
)

// maxTopDown is the longest row for the recursion, which is safe on any language's stack.
const maxTopDown = 200

func runMemoVsTable(in *input.Reader) (string, error) {
	return answerRow(in, rowLimits{minN: 1, maxN: 5000, low: -1e7, high: 1e7}, func(coins []int64) string {
		topDown := "skipped"
		if len(coins) <= maxTopDown {
			topDown = fmt.Sprint(TopDown(coins))
		}
		return fmt.Sprintf("top-down %s\nbottom-up %d", topDown, ends.NewTable(coins).Lead())
	})
}

// TopDown finds the lead on one or more coins by memoized recursion.
func TopDown(coins []int64) int64 {
	const unknown = math.MinInt64 // far below any lead

	memo := make([][]int64, len(coins)) // memo[j][i] is D(i, j)
	for j, coin := range coins {
		memo[j] = make([]int64, j+1)
		for i := range j {
			memo[j][i] = unknown
		}
		memo[j][j] = coin
	}
	var lead func(i, j int) int64
	lead = func(i, j int) int64 {
		if memo[j][i] == unknown {
			memo[j][i] = max(coins[i]-lead(i+1, j), coins[j]-lead(i, j-1))
		}
		return memo[j][i]
	}
	return lead(0, len(coins)-1)
}
