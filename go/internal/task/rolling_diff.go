// rolling-diff: the lead in Ends, in linear space.
//
// State:      leads[i] is the lead on the interval of the current length that starts at i.
// Recurrence: leads[i] = max(a[i] - leads[i+1], a[j] - leads[i]), where j ends the longer interval.
//             A diagonal of the table needs only the one before it, and so can overwrite it.
// Cost:       O(n²) time, O(n) space.

package task

import (
	"slices"

	"gamedp/internal/ends"
	"gamedp/internal/input"
)

func runRollingDiff(in *input.Reader) (string, error) {
	return answerRow(in, rowLimits{minN: 1, maxN: 200_000, low: -1e9, high: 1e9}, rollingDiff)
}

func rollingDiff(coins []int64) int64 {
	leads := slices.Clone(coins)
	for count := len(coins) - 1; count > 0; count-- {
		ends.NextDiagonal(leads[:count], leads[:count+1], coins)
	}
	return leads[0]
}
