// stone-game-2: the first player's total when a move takes the first x piles,
// 1 ≤ x ≤ 2M, and M, at first 1, becomes max(M, x).
//
// State:      the first pile i that remains, and M. Capping M at n changes no move.
// Recurrence: T(i, M) = suffix(i) - min over x of T(i+x, max(M, x)), and T(n, M) = 0:
//             the mover gets all that the other player does not.
// Cost:       O(n³) time, O(n²) space.

package task

import (
	"gamedp/internal/grid"
	"gamedp/internal/input"
)

func runStoneGame2(in *input.Reader) (string, error) {
	return solveAndFormat(in, in.Row("p", in.Int("n", 1, 100), 1, 1e4), stoneGame2)
}

func stoneGame2(piles []int64) int64 {
	return stoneGame2Table(piles)[0][1]
}

// stoneGame2Table returns the mover's total in every state, indexed by i and then M.
func stoneGame2Table(piles []int64) [][]int64 {
	n := len(piles)
	total := grid.New[int64](n+1, n+1)
	var suffix int64
	for i := n - 1; i >= 0; i-- {
		suffix += piles[i]
		for m := 1; m <= n; m++ {
			othersTotal := suffix
			for x := 1; x <= min(2*m, n-i); x++ {
				othersTotal = min(othersTotal, total[i+x][max(m, x)])
			}
			total[i][m] = suffix - othersTotal
		}
	}
	return total
}
