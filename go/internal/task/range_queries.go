// range-queries: the lead in Ends on many slices of one row.
//
// State:      the coins a[i..j] that remain.
// Recurrence: see ends.NewTable. Each query asks for one cell of that table.
// Cost:       O(n²) time and space for the table, then O(1) a query.

package task

import (
	"strconv"

	"gamedp/internal/ends"
	"gamedp/internal/input"
)

// An interval is the coins from i to j, both included.
type interval struct{ i, j int }

func runRangeQueries(in *input.Reader) (string, error) {
	coins := rowLimits{minN: 1, maxN: 2000, low: -1e7, high: 1e7}.read(in)
	queries := make([]interval, in.Int("Q", 1, 1e6))
	for q := range queries {
		i := in.Element("i", q, 0, len(coins)-1)
		queries[q] = interval{i, in.Element("j", q, i, len(coins)-1)}
	}
	if err := in.End(); err != nil {
		return "", err
	}
	const typicalLineBytes = 10
	lines := make([]byte, 0, typicalLineBytes*len(queries))
	for _, lead := range rangeQueries(coins, queries) {
		lines = append(strconv.AppendInt(lines, lead, 10), '\n')
	}
	return string(lines), nil
}

func rangeQueries(coins []int64, queries []interval) []int64 {
	table := ends.NewTable(coins)
	leads := make([]int64, len(queries))
	for q, query := range queries {
		leads[q] = table.At(query.i, query.j)
	}
	return leads
}
