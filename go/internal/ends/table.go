// Package ends solves Ends, the game in which a move takes the coin at either end of a row.
//
// The lead D is the most that the player to move can force: their total minus the other's.
//
//	State:      the coins a[i..j] that remain.
//	Recurrence: D(i, i) = a[i], D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)).
//
// No lead exceeds the sum of the coins' magnitudes, so an int64 holds it.
package ends

import "gamedp/internal/grid"

// A Table holds the lead on every interval of a row. It takes O(n²) time and space.
type Table struct {
	a      []int64
	d      [][]int64 // d[i][j] is D(i, j). The cells with i > j are not used.
	filled int
}

// NewTable fills the table of the row a. It goes from short intervals to long
// ones, so the two cells that the recurrence reads are always ready.
func NewTable(a []int64) Table {
	n := len(a)
	d := grid.New[int64](n, n)
	filled := 0
	for i := range n {
		d[i][i] = a[i]
		filled++
	}
	for length := 2; length <= n; length++ {
		for i := 0; i+length <= n; i++ {
			j := i + length - 1
			d[i][j] = max(a[i]-d[i+1][j], a[j]-d[i][j-1])
			filled++
		}
	}
	return Table{a, d, filled}
}

// At returns the lead on a[i..j], for i ≤ j.
func (t Table) At(i, j int) int64 {
	return t.d[i][j]
}

// Lead returns the lead on the whole row, which is 0 if the row is empty.
func (t Table) Lead() int64 {
	if len(t.a) == 0 {
		return 0
	}
	return t.d[0][len(t.a)-1]
}

// TakesLeft reports whether the best move on a[i..j] is the left end.
// A tie and a last coin both go left.
func (t Table) TakesLeft(i, j int) bool {
	return i == j || t.a[i]-t.d[i+1][j] >= t.a[j]-t.d[i][j-1]
}

// Totals returns what each player collects. They add up to the row's sum and differ by the lead.
func (t Table) Totals() (first, second int64) {
	total := Sum(t.a)
	return (total + t.Lead()) / 2, (total - t.Lead()) / 2
}

// CellsFilled returns how many cells NewTable wrote.
func (t Table) CellsFilled() int {
	return t.filled
}

// Sum returns the value of all the coins together.
func Sum(coins []int64) int64 {
	var sum int64
	for _, coin := range coins {
		sum += coin
	}
	return sum
}
