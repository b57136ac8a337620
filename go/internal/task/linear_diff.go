// linear-diff: the lead in Ends, in linear time, by Idziaszek's reduction.
//
// State:      a stack that plays like the coins read so far, and has no peak.
// Recurrence: a peak x ≤ m ≥ y plays like the one coin x - m + y, because whoever takes
//             x or y loses m to the other player and then takes the third.
//             A row without a peak falls and then rises, and there the larger end is always best.
// Cost:       O(n) time and space, as each merge shortens the stack.

package task

import "gamedp/internal/input"

func runLinearDiff(in *input.Reader) (string, error) {
	return solveRow(in, rowLimits{minN: 1, maxN: 1e6, low: -1e9, high: 1e9}, linearDiff)
}

func linearDiff(coins []int64) int64 {
	valley := mergePeaks(coins)
	var lead int64
	for sign := int64(1); len(valley) > 0; sign = -sign {
		if last := len(valley) - 1; valley[0] >= valley[last] {
			lead += sign * valley[0]
			valley = valley[1:]
		} else {
			lead += sign * valley[last]
			valley = valley[:last]
		}
	}
	return lead
}

// mergePeaks returns a row with the same lead as coins, and no peak.
func mergePeaks(coins []int64) []int64 {
	stack := make([]int64, 0, len(coins))
	for _, y := range coins {
		for len(stack) >= 2 {
			x, m := stack[len(stack)-2], stack[len(stack)-1]
			if m < x || m < y {
				break
			}
			stack, y = stack[:len(stack)-2], x-m+y
		}
		stack = append(stack, y)
	}
	return stack
}
