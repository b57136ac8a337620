// stone-game-3: who wins when a move takes the first 1, 2 or 3 stones.
//
// State:      the first stone i that remains.
// Recurrence: D(i) = max over x in 1..3 of (a[i] + … + a[i+x-1] - D(i+x)), D(n) = 0.
// Cost:       O(n) time, O(1) extra space.

package task

import "gamedp/internal/input"

func runStoneGame3(in *input.Reader) (string, error) {
	return answerRow(in, rowLimits{minN: 1, maxN: 50_000, low: -1000, high: 1000}, func(stones []int64) string {
		return leader(stoneGame3(stones))
	})
}

func stoneGame3(stones []int64) int64 {
	var after1, after2, after3 int64 // D(i+1), D(i+2) and D(i+3)
	for i := len(stones) - 1; i >= 0; i-- {
		rest := stones[i:]
		lead := rest[0] - after1
		if len(rest) >= 2 {
			lead = max(lead, rest[0]+rest[1]-after2)
		}
		if len(rest) >= 3 {
			lead = max(lead, rest[0]+rest[1]+rest[2]-after3)
		}
		after1, after2, after3 = lead, after1, after2
	}
	return after1
}
