// Oracles that play each game's literal rules to the end, and share no code with the solvers.

package task

// A score is what the player to move, and the other player, go on to collect.
type score struct{ mine, theirs int64 }

func (s score) lead() int64 { return s.mine - s.theirs }

// thenReply is the score of gaining gain, after which the other player's score is reply.
func thenReply(gain int64, reply score) score {
	return score{gain + reply.theirs, reply.mine}
}

// pick returns the first option that gives the mover most. With no option the game is over.
func pick(options ...score) (best score) {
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

// playEnds: take either end. Emptying the row also earns bonus.
func playEnds(row []int64, bonus int64) score {
	if len(row) == 0 {
		return score{}
	}
	return pick(endsOptions(row, bonus))
}

func endsOptions(row []int64, bonus int64) (left, right score) {
	last := len(row) - 1
	if last == 0 {
		return score{row[0] + bonus, 0}, score{row[0] + bonus, 0}
	}
	return thenReply(row[0], playEnds(row[1:], bonus)), thenReply(row[last], playEnds(row[:last], bonus))
}

// playFront: take the first 1 to most values.
func playFront(row []int64, most int) score {
	var options []score
	for x := 1; x <= most && x <= len(row); x++ {
		options = append(options, thenReply(sumOf(row[:x]), playFront(row[x:], most)))
	}
	return pick(options...)
}

// playPiles: take the first x piles, up to 2m, after which m is at least x.
func playPiles(piles []int64, m int) score {
	var options []score
	for x := 1; x <= 2*m && x <= len(piles); x++ {
		options = append(options, thenReply(sumOf(piles[:x]), playPiles(piles[x:], max(m, x))))
	}
	return pick(options...)
}

// playSubtraction: subtract an x that is allowed, or lose.
func playSubtraction(n int, allowed func(n, x int) bool) (wins bool) {
	for x := 1; x <= n; x++ {
		if allowed(n, x) && !playSubtraction(n-x, allowed) {
			return true
		}
	}
	return false
}
