// coins-line-3: whether the first player collects more in Ends. A tie is not a win.
//
// State:      the coins a[i..j] that remain. T(i, j) is the mover's own total, not a lead.
// Recurrence: the mover gets a coin, plus the worse of the two rows that the other can leave:
//             T(i, j) = max(a[i] + min(T(i+2, j), T(i+1, j-1)), a[j] + min(T(i+1, j-1), T(i, j-2))).
//             Of one coin or two, the mover gets the largest.
// Cost:       O(n²) time and space.

package task

import (
	"gamedp/internal/ends"
	"gamedp/internal/grid"
	"gamedp/internal/input"
)

func runCoinsLine3(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 0, maxN: 2000, low: 0, high: 1e7}, coinsLine3)
}

func coinsLine3(coins []int64) bool {
	first := ownTotal(coins)
	return first > ends.Sum(coins)-first
}

// ownTotal returns what the first player collects.
func ownTotal(a []int64) int64 {
	n := len(a)
	if n == 0 {
		return 0
	}
	t := grid.New[int64](n, n)
	for length := 1; length <= n; length++ {
		for i := 0; i+length <= n; i++ {
			j := i + length - 1
			if length <= 2 {
				t[i][j] = max(a[i], a[j])
				continue
			}
			left := a[i] + min(t[i+2][j], t[i+1][j-1])
			right := a[j] + min(t[i+1][j-1], t[i][j-2])
			t[i][j] = max(left, right)
		}
	}
	return t[0][n-1]
}
