package main

import (
	"fmt"
	"io"

	"gamedp/internal/ends"
	"gamedp/internal/task"
)

const (
	maxDepth  = 10_000 // The table and the memo then take about 800 MB each.
	depthSeed = 42
)

// depth solves one row of n coins both ways. The recursion is n calls deep,
// which a goroutine survives because its stack grows on demand.
func depth(out io.Writer, n int) {
	coins := task.CrossoverRow(depthSeed, n)
	fmt.Fprintln(out, "bottom-up ok", ends.NewTable(coins).Lead())
	fmt.Fprintln(out, "top-down ok", ends.MemoizedRecursion(coins))
}
