// stone-game-k: who wins when a move takes the first 1 to K stones.
//
// State:      the first stone i that remains.
// Recurrence: D(i) = suffix(i) + max over j in i+1..min(i+K, n) of (-suffix(j) - D(j)), D(n) = 0.
//             The term for j does not depend on i, so this is a sliding-window maximum.
// Cost:       O(n) time and space, as each j enters and leaves the window once.

package task

import "gamedp/internal/input"

func runStoneGameK(in *input.Reader) (string, error) {
	n := in.Int("n", 1, 1e5)
	k := in.Int("K", 1, n)
	return answer(in, in.Row("a", n, -1000, 1000), func(stones []int64) string {
		return leader(stoneGameK(stones, k))
	})
}

func stoneGameK(stones []int64, k int) int64 {
	type stop struct {
		j     int
		worth int64 // -suffix(j) - D(j)
	}
	// The window holds the stops that may yet be best: the farthest first, in falling worth.
	window := append(make([]stop, 0, len(stones)+1), stop{len(stones), 0})
	var suffix, lead int64
	for i := len(stones) - 1; i >= 0; i-- {
		if window[0].j > i+k {
			window = window[1:]
		}
		suffix += stones[i]
		lead = suffix + window[0].worth

		here := stop{i, -suffix - lead}
		for len(window) > 0 && window[len(window)-1].worth <= here.worth {
			window = window[:len(window)-1]
		}
		window = append(window, here)
	}
	return lead
}
