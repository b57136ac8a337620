// Package ends solves Ends, the game in which a move takes the coin at either end of a row.
//
// A lead is what the player to move can force: their total minus the other's.
//
//	State:      the coins a[i..j] that remain.
//	Recurrence: D(i, i) = a[i], D(i, j) = max(a[i] - D(i+1, j), a[j] - D(i, j-1)).
//
// No lead exceeds the sum of the coins' magnitudes, so an int64 holds it.
package ends

// A Table holds the lead on every interval of a row, in O(n²) time and space.
type Table struct {
	coins []int64
	// leads holds the diagonals end to end: the intervals of one coin, then of
	// two, and so on. Filling it reads and writes memory in order.
	leads []int64
}

// NewTable fills the table of coins, from short intervals to long ones.
func NewTable(coins []int64) Table {
	n := len(coins)
	leads := append(make([]int64, 0, n*(n+1)/2), coins...)
	for count := n - 1; count > 0; count-- {
		filled := len(leads)
		leads = leads[:filled+count]
		NextDiagonal(leads[filled:], leads[filled-count-1:filled], coins)
	}
	return Table{coins, leads}
}

// NextDiagonal is the recurrence. From the leads on all the intervals of one
// length, in shorter, it puts those on the intervals one coin longer in longer.
// The two may start at the same cell, as each is read before it is overwritten.
func NextDiagonal(longer, shorter, coins []int64) {
	// Slices of one length let the compiler drop the loop's bounds checks.
	count := len(longer)
	left, right := coins[:count], coins[len(coins)-count:][:count]
	afterLeft, afterRight := shorter[1:][:count], shorter[:count]
	for i := range longer {
		longer[i] = max(left[i]-afterLeft[i], right[i]-afterRight[i])
	}
}

// At returns the lead on coins[i..j], for i ≤ j.
func (t Table) At(i, j int) int64 {
	diagonal := j - i
	return t.leads[diagonal*len(t.coins)-diagonal*(diagonal-1)/2+i]
}

// Lead returns the lead on the whole row, which may be empty.
func (t Table) Lead() int64 {
	if len(t.coins) == 0 {
		return 0
	}
	return t.At(0, len(t.coins)-1)
}

// TakesLeft reports whether the best move on coins[i..j] is the left end.
// A tie and a last coin both go left.
func (t Table) TakesLeft(i, j int) bool {
	return i == j || t.At(i, j) == t.coins[i]-t.At(i+1, j)
}

// Totals returns what each player collects. They add up to the row's sum and differ by the lead.
func (t Table) Totals() (first, second int64) {
	var sum int64
	for _, coin := range t.coins {
		sum += coin
	}
	return (sum + t.Lead()) / 2, (sum - t.Lead()) / 2
}

// Cells returns how many cells were filled.
func (t Table) Cells() int {
	return len(t.leads)
}
