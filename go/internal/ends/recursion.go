package ends

import "gamedp/internal/grid"

// PlainRecursion finds the lead on the row a from the recurrence alone. It solves an interval
// again each time it reaches it, so it takes O(2^n) time. Every call adds one to *calls.
func PlainRecursion(a []int64, calls *int) int64 {
	*calls++
	switch len(a) {
	case 0:
		return 0
	case 1:
		return a[0]
	}
	last := len(a) - 1
	return max(a[0]-PlainRecursion(a[1:], calls), a[last]-PlainRecursion(a[:last], calls))
}

// MemoizedRecursion finds the lead on one or more coins from the top down.
// It solves each interval once, as a Table does, but it goes n calls deep.
func MemoizedRecursion(a []int64) int64 {
	n := len(a)
	d := grid.New[int64](n, n)
	known := grid.New[bool](n, n)
	var lead func(i, j int) int64
	lead = func(i, j int) int64 {
		if i == j {
			return a[i]
		}
		if !known[i][j] {
			d[i][j] = max(a[i]-lead(i+1, j), a[j]-lead(i, j-1))
			known[i][j] = true
		}
		return d[i][j]
	}
	return lead(0, n-1)
}
