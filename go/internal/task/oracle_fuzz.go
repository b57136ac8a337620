// oracle-fuzz: checks the table of Ends against plain recursion, on seeded rows.
//
// State:      the coins a[i..j] that remain.
// Recurrence: see package ends. Both ends.PlainRecursion and ends.NewTable evaluate it.
// Cost:       O(2^n) a trial, with n at most 12.

package task

import (
	"fmt"
	"strconv"

	"gamedp/internal/ends"
	"gamedp/internal/input"
	"gamedp/internal/pcg"
)

// A trial is a row, the lead that a solver gave for it, and whether the recursion found the same.
type trial struct {
	coins  []int64
	lead   int64
	agrees bool
}

func runOracleFuzz(in *input.Reader) (string, error) {
	seed := readSeed(in)
	count := in.Int("trials", 1, 1e4)
	if err := in.End(); err != nil {
		return "", err
	}
	return reportTrials(oracleFuzz(seed, count, predictDiff))
}

func oracleFuzz(seed uint64, count int, solve func([]int64) int64) []trial {
	const stream = 10
	random := pcg.New(seed, stream)
	trials := make([]trial, count)
	for t := range trials {
		n := t // The first two trials are the empty row and a single coin.
		if t > 1 {
			n = int(random.Draw(0, 12))
		}
		coins := random.Row(n, -50, 50)
		lead := solve(coins)
		var calls int
		trials[t] = trial{coins, lead, lead == ends.PlainRecursion(coins, &calls)}
	}
	return trials
}

func reportTrials(trials []trial) (report string, err error) {
	var lines []byte
	agreed := 0
	for _, t := range trials {
		lines = strconv.AppendInt(lines, int64(len(t.coins)), 10)
		for _, coin := range t.coins {
			lines = strconv.AppendInt(append(lines, ' '), coin, 10)
		}
		lines = fmt.Appendf(lines, " %d\n", t.lead)
		if t.agrees {
			agreed++
		} else {
			err = errCheckFailed
		}
	}
	return fmt.Sprintf("%sagree %d of %d\n", lines, agreed, len(trials)), err
}
