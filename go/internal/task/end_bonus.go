// end-bonus: both totals in Ends when the move that empties the row also earns B.
//
// State:      the coins a[i..j] that remain, worth a pair of totals (mover, other).
// Recurrence: one coin is worth (a[i] + B, 0). Taking x and leaving (m, o) is worth (x + o, m),
//             and the mover picks the end that makes their own total larger.
// Cost:       O(n²) time and space.
//
// The totals add up to S + B, so (S ± D) / 2 is wrong here. A pair also works in games
// whose total depends on play. Here it does not, as the parity of n decides who gets B.

package task

import (
	"fmt"

	"gamedp/internal/grid"
	"gamedp/internal/input"
)

type totals struct{ mover, other int64 }

func runEndBonus(in *input.Reader) (string, error) {
	const maxValue = 1e4
	n := in.Int("n", 1, 500)
	bonus := in.Int64("B", 0, maxValue)
	return solveAndFormat(in, in.Row("a", n, 0, maxValue), func(coins []int64) string {
		result := endBonus(coins, bonus)
		return fmt.Sprint(result.mover, result.other)
	})
}

func endBonus(a []int64, bonus int64) totals {
	n := len(a)
	best := grid.New[totals](n, n)
	for i := range n {
		best[i][i] = totals{a[i] + bonus, 0}
	}
	for length := 2; length <= n; length++ {
		for i := 0; i+length <= n; i++ {
			j := i + length - 1
			left, right := take(a[i], best[i+1][j]), take(a[j], best[i][j-1])
			if left.mover >= right.mover {
				best[i][j] = left
			} else {
				best[i][j] = right
			}
		}
	}
	return best[0][n-1]
}

// take returns the totals of a player who takes coin and leaves a state worth rest.
// The other player moves first in that state, so its two totals change places.
func take(coin int64, rest totals) totals {
	return totals{coin + rest.other, rest.mover}
}
