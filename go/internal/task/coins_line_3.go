// coins-line-3: whether the first player collects more in Ends. A tie is no win.
//
// State:      the coins a[i..j] that remain on the first player's turn, worth their own total T.
// Recurrence: my coin, plus the worse of the two rows that the other player can leave me:
//             T(i, j) = max(a[i] + min(T(i+2, j), T(i+1, j-1)), a[j] + min(T(i+1, j-1), T(i, j-2))).
//             No coins are worth 0, and one coin is worth itself.
// Cost:       O(n²) time, O(n) space.

package task

import "gamedp/internal/input"

func runCoinsLine3(in *input.Reader) (string, error) {
	return answerRow(in, rowLimits{minN: 0, maxN: 2000, low: 0, high: 1e7}, coinsLine3)
}

func coinsLine3(coins []int64) bool {
	var sum int64
	for _, coin := range coins {
		sum += coin
	}
	return 2*ownTotal(coins) > sum
}

func ownTotal(coins []int64) int64 {
	// total[i] is for the interval of the current length that starts at i.
	// A round removes two coins, so only lengths with the parity of n arise.
	n := len(coins)
	total := make([]int64, n+1)
	if n%2 == 1 {
		copy(total, coins)
	}
	for length := n%2 + 2; length <= n; length += 2 {
		for i, rightCoin := range coins[length-1:] {
			left := coins[i] + min(total[i+2], total[i+1])
			right := rightCoin + min(total[i+1], total[i])
			total[i] = max(left, right)
		}
	}
	return total[0]
}
