// Package grid allocates the two-dimensional tables that the solvers fill.
package grid

// New returns a table of zero values. Its rows are cut from a single allocation.
func New[T any](rows, columns int) [][]T {
	cells := make([]T, rows*columns)
	table := make([][]T, rows)
	for i := range table {
		table[i], cells = cells[:columns:columns], cells[columns:]
	}
	return table
}
