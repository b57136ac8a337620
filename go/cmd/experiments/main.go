// Experiments measures what a task's output cannot show: time, and depth of recursion.
package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"gamedp/internal/input"
)

var errUsage = errors.New("usage: experiments crossover SEED N..., or experiments depth N")

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "error:", err)
		os.Exit(2)
	}
}

func run(args []string, out io.Writer) error {
	if len(args) == 0 {
		return errUsage
	}
	name, operands := args[0], args[1:]
	in := input.NewReader([]byte(strings.Join(operands, " ")))
	switch {
	case name == "crossover" && len(operands) >= 2:
		seed := in.Int64("SEED", 0, math.MaxInt64)
		sizes := in.Row("N", len(operands)-1, 1, maxCrossoverSize)
		if err := in.End(); err != nil {
			return err
		}
		crossover(out, uint64(seed), sizes)
	case name == "depth" && len(operands) == 1:
		n := in.Int("N", 1, maxDepth)
		if err := in.End(); err != nil {
			return err
		}
		depth(out, n)
	default:
		return errUsage
	}
	return nil
}
