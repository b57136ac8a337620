// This file holds the input and output formats that several tasks share.

package task

import (
	"fmt"
	"math"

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

func readSeed(in *input.Reader) uint64 {
	return uint64(in.Int64("seed", 0, math.MaxInt64))
}

// solveAndFormat checks that the input was valid and has no tokens left.
// Only then does it call solve, whose result and a line feed are the task's output.
func solveAndFormat[P, A any](in *input.Reader, problem P, solve func(P) A) (string, error) {
	if err := in.End(); err != nil {
		return "", err
	}
	return fmt.Sprintln(solve(problem)), nil
}

// solveRow is solveAndFormat for a task whose whole input is one row.
func solveRow[A any](in *input.Reader, limits rowLimits, solve func([]int64) A) (string, error) {
	return solveAndFormat(in, limits.read(in), solve)
}

// winnerName names the winner of a stone game from the lead of Alice, who starts.
func winnerName(lead int64) string {
	switch {
	case lead > 0:
		return "Alice"
	case lead < 0:
		return "Bob"
	}
	return "Tie"
}
