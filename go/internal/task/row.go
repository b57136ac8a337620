package task

import (
	"fmt"

	"gamedp/internal/input"
)

// rowLimits bounds the commonest input: a count n, then the values a[0] to a[n-1].
type rowLimits struct {
	minN, maxN int
	low, high  int
}

func (l rowLimits) read(in *input.Reader) []int64 {
	return in.Row("a", in.Int("n", l.minN, l.maxN), l.low, l.high)
}

// answerRow runs a task that reads one row and prints what solve makes of it.
func answerRow[T any](in *input.Reader, limits rowLimits, solve func([]int64) T) (string, error) {
	row := limits.read(in)
	if err := in.End(); err != nil {
		return "", err
	}
	return fmt.Sprintln(solve(row)), nil
}
