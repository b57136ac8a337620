// end-bonus: both totals in Ends when the move that empties the row also earns B.
//
// State:      the coins a[i..j] that remain, worth a pair of totals (mover, other).
// Recurrence: one coin is worth (a[i] + B, 0). Taking x and leaving (m, o) is worth (x + o, m),
//             and the mover picks the end that makes their own total larger.
// Cost:       O(n²) time, O(n) space.
//
// The totals add up to S + B, so (S ± D) / 2 is wrong here. A pair also works in games
// whose total depends on play. This one's does not: the parity of n decides who gets B.

package task

import (
	"fmt"

	"gamedp/internal/input"
)

type totals struct{ mover, other int64 }

func runEndBonus(in *input.Reader) (string, error) {
	const maxValue = 1e4
	n := in.Int("n", 1, 500)
	bonus := in.Int64("B", 0, maxValue)
	return answer(in, in.Row("a", n, 0, maxValue), func(coins []int64) string {
		result := endBonus(coins, bonus)
		return fmt.Sprint(result.mover, result.other)
	})
}

func endBonus(coins []int64, bonus int64) totals {
	// best[i] is for the interval of the current length that starts at i.
	best := make([]totals, len(coins))
	for i, coin := range coins {
		best[i] = totals{coin + bonus, 0}
	}
	for length := 2; length <= len(coins); length++ {
		for i, rightCoin := range coins[length-1:] {
			left, right := take(coins[i], best[i+1]), take(rightCoin, best[i])
			if left.mover >= right.mover {
				best[i] = left
			} else {
				best[i] = right
			}
		}
	}
	return best[0]
}

// take returns the worth of taking coin and leaving rest, in which the roles are swapped.
func take(coin int64, rest totals) totals {
	return totals{coin + rest.other, rest.mover}
}
