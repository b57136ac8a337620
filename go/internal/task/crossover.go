// crossover: the work that plain recursion and the table each do on the same seeded row.
//
// State:      the coins a[i..j] that remain.
// Recurrence: see package ends. Both ends.PlainRecursion and ends.NewTable evaluate it.
// Cost:       O(2^n) calls against O(n²) cells, both counted as the work is done.

package task

import (
	"fmt"
	"strings"

	"gamedp/internal/ends"
	"gamedp/internal/input"
	"gamedp/internal/pcg"
)

func runCrossover(in *input.Reader) (string, error) {
	const maxSize = 22
	seed := readSeed(in)
	sizes := make([]int, in.Int("m", 1, maxSize))
	for i := range sizes {
		sizes[i] = in.Element("size", i, 1, maxSize)
		if i > 0 && sizes[i] <= sizes[i-1] {
			in.Reject(input.Indexed("size", i), fmt.Sprintf("an integer above %d", sizes[i-1]))
		}
	}
	if err := in.End(); err != nil {
		return "", err
	}
	var lines strings.Builder
	for _, n := range sizes {
		lead, calls, cells := crossover(CrossoverRow(seed, n))
		fmt.Fprintln(&lines, n, lead, calls, cells)
	}
	return lines.String(), nil
}

// CrossoverRow returns the row of n coins that the task draws from seed.
func CrossoverRow(seed uint64, n int) []int64 {
	const stream = 11
	return pcg.New(seed, stream).Row(n, 0, 1000)
}

func crossover(coins []int64) (lead int64, calls, cells int) {
	ends.PlainRecursion(coins, &calls)
	table := ends.NewTable(coins)
	return table.Lead(), calls, table.CellsFilled()
}
