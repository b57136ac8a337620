// These oracles play each game's literal rules to the end, and share no code with the solvers.

package task

// A score is what the player to move, and the other player, go on to collect.
type score struct{ mine, theirs int64 }

func (s score) lead() int64 { return s.mine - s.theirs }

// afterMove returns the score of a player who gains gain and leaves the other the score reply.
func afterMove(gain int64, reply score) score {
	return score{gain + reply.theirs, reply.mine}
}

// bestForMover returns the first option that gives the mover most. With no option the game is over.
func bestForMover(options ...score) (best score) {
	for i, option := range options {
		if i == 0 || option.mine > best.mine {
			best = option
		}
	}
	return best
}

func sumOf(values []int64) (sum int64) {
	for _, value := range values {
		sum += value
	}
	return sum
}

// playEnds plays the game in which a move takes either end. Emptying the row also earns bonus.
func playEnds(row []int64, bonus int64) score {
	if len(row) == 0 {
		return score{}
	}
	return bestForMover(endsOptions(row, bonus))
}

func endsOptions(row []int64, bonus int64) (left, right score) {
	last := len(row) - 1
	if last == 0 {
		return score{row[0] + bonus, 0}, score{row[0] + bonus, 0}
	}
	return afterMove(row[0], playEnds(row[1:], bonus)), afterMove(row[last], playEnds(row[:last], bonus))
}

// playFront plays the game in which a move takes the first 1 to maxTake values.
func playFront(row []int64, maxTake int) score {
	var options []score
	for x := 1; x <= maxTake && x <= len(row); x++ {
		options = append(options, afterMove(sumOf(row[:x]), playFront(row[x:], maxTake)))
	}
	return bestForMover(options...)
}

// playPiles plays the game in which a move takes the first x ≤ 2m piles, and m becomes max(m, x).
func playPiles(piles []int64, m int) score {
	var options []score
	for x := 1; x <= 2*m && x <= len(piles); x++ {
		options = append(options, afterMove(sumOf(piles[:x]), playPiles(piles[x:], max(m, x))))
	}
	return bestForMover(options...)
}

// playSubtraction plays the game in which a move subtracts an allowed x, and a player with no move loses.
func playSubtraction(n int, allowed func(n, x int) bool) (wins bool) {
	for x := 1; x <= n; x++ {
		if allowed(n, x) && !playSubtraction(n-x, allowed) {
			return true
		}
	}
	return false
}
