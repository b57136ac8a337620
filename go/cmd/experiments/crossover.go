package main

import (
	"fmt"
	"io"
	"time"

	"gamedp/internal/ends"
	"gamedp/internal/task"
)

const (
	maxCrossoverSize = 30 // One solve of this size makes a billion calls.
	samples          = 3
	shortestSample   = 20 * time.Millisecond
)

// Every lead is added to sink, so that the compiler cannot drop a solve.
var sink int64

// crossover prints, for each size, the mean nanoseconds of a solve by recursion and by the table.
func crossover(out io.Writer, seed uint64, sizes []int64) {
	for _, n := range sizes {
		coins := task.CrossoverRow(seed, int(n))
		recursion := meanNanoseconds(func() int64 {
			var calls int
			return ends.PlainRecursion(coins, &calls)
		})
		table := meanNanoseconds(func() int64 { return ends.NewTable(coins).Lead() })
		fmt.Fprintf(out, "%d %.1f %.1f\n", n, recursion, table)
	}
}

func meanNanoseconds(solve func() int64) float64 {
	sample(solve) // The first sample is only a warm-up.
	var sum float64
	for range samples {
		sum += sample(solve)
	}
	return sum / samples
}

// sample repeats solve for shortestSample or longer, and returns the nanoseconds of one solve.
// The batches double, so that reading the clock costs next to nothing.
func sample(solve func() int64) float64 {
	start, solves := time.Now(), 0
	for batch := 1; ; batch *= 2 {
		for range batch {
			sink += solve()
		}
		solves += batch
		if elapsed := time.Since(start); elapsed >= shortestSample {
			return float64(elapsed.Nanoseconds()) / float64(solves)
		}
	}
}
