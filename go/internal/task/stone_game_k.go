// stone-game-k: who wins when a move takes the first 1 to K stones.
//
// State:      the first stone i that remains.
// Recurrence: D(n) = 0, and D(i) = max over j in i+1..min(i+K, n) of (a[i] + … + a[j-1] - D(j)).
//             Trying every j takes O(nK) time, which is too slow when K is near 10^5. With
//             suffix(i) the sum from stone i on, D(i) = suffix(i) + max of (-suffix(j) - D(j)).
//             That term does not depend on i, so its maximum is that of a sliding window.
// Cost:       O(n) time and space, as each j enters and leaves the window once.

package task

import "gamedp/internal/input"

func runStoneGameK(in *input.Reader) (string, error) {
	n := in.Int("n", 1, 1e5)
	k := in.Int("K", 1, n)
	return solveAndFormat(in, in.Row("a", n, -1000, 1000), func(stones []int64) string {
		return winnerName(stoneGameK(stones, k))
	})
}

// stoneGameK returns Alice's lead.
func stoneGameK(a []int64, k int) int64 {
	n := len(a)
	d := make([]int64, n+1)
	suffix := make([]int64, n+1)
	term := func(j int) int64 { return -suffix[j] - d[j] }

	// The window holds each j that may still give the maximum. Along it both j and
	// its term fall, so the first j is the best one, and the next to go out of reach.
	window := []int{n}
	for i := n - 1; i >= 0; i-- {
		if window[0] > i+k {
			window = window[1:]
		}
		suffix[i] = a[i] + suffix[i+1]
		d[i] = suffix[i] + term(window[0])

		// i stays within reach longer than any j, so a j that is no better is never needed.
		for len(window) > 0 && term(window[len(window)-1]) <= term(i) {
			window = window[:len(window)-1]
		}
		window = append(window, i)
	}
	return d[0]
}
