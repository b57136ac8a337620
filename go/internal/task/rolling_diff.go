// rolling-diff: the lead in Ends, in linear space.
//
// State:      the coins a[i..j] that remain. d[i] is D(i, j) at the length reached so far.
// Recurrence: D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)). Both terms are one coin shorter,
//             so they are in d[i+1] and d[i]. Going from left to right, nothing reads the old
//             d[i] again, and it can be overwritten.
// Cost:       O(n²) time, O(n) space.

package task

import (
	"slices"

	"gamedp/internal/input"
)

func runRollingDiff(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 200_000, low: -1e9, high: 1e9}, rollingDiff)
}

func rollingDiff(a []int64) int64 {
	n := len(a)
	d := slices.Clone(a)
	for length := 2; length <= n; length++ {
		for i := 0; i+length <= n; i++ {
			j := i + length - 1
			d[i] = max(a[i]-d[i+1], a[j]-d[i])
		}
	}
	return d[0]
}
