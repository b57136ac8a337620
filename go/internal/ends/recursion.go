package ends

// Recurse finds the lead on coins by plain recursion, in O(2^n) time, and counts the calls.
func Recurse(coins []int64) (lead int64, calls int) {
	switch len(coins) {
	case 0:
		return 0, 1
	case 1:
		return coins[0], 1
	}
	last := len(coins) - 1
	afterLeft, leftCalls := Recurse(coins[1:])
	afterRight, rightCalls := Recurse(coins[:last])
	return max(coins[0]-afterLeft, coins[last]-afterRight), 1 + leftCalls + rightCalls
}
