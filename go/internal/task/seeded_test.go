// This file tests the tasks that draw their own rows.

package task

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gamedp/internal/input"
	"gamedp/internal/pcg"
)

func TestOracleFuzzMatchesTheOracle(t *testing.T) {
	trials := oracleFuzz(7, 2000, predictDiff)
	lengths := map[int]bool{}
	for _, trial := range trials {
		lengths[len(trial.coins)] = true
		if !trial.agrees || trial.lead != playEnds(trial.coins, 0).lead() {
			t.Fatalf("%+v", trial)
		}
	}
	if len(trials) != 2000 || len(lengths) != 13 {
		t.Errorf("%d trials, of lengths %v", len(trials), lengths)
	}
}

func TestOracleFuzzExits1OnAWrongSolver(t *testing.T) {
	const name = "broken-fuzz"
	registry[name] = func(*input.Reader) (string, error) {
		return reportTrials(oracleFuzz(42, 2, func([]int64) int64 { return 0 }))
	}
	defer delete(registry, name)
	if got, want := runText(name, ""), (Result{Exit: 1, Stdout: "0 0\n1 -22 0\nagree 1 of 2\n"}); got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestCrossoverMatchesTheOracleAndTheFormulas(t *testing.T) {
	var sizes []int64
	var lines []string
	for n := 1; n <= 14; n++ {
		sizes = append(sizes, int64(n))
		lines = append(lines, fmt.Sprint(n, playEnds(CrossoverRow(7, n), 0).lead(), 1<<n-1, n*(n+1)/2))
	}
	expectOutput(t, "crossover", "7 "+rowInput(sizes), strings.Join(lines, "\n"))
}

// A literalDraws turns raw outputs into draws as the manual describes, and counts those that it skips.
type literalDraws struct {
	source  *pcg.Generator
	skipped int
}

func (d *literalDraws) row(n, low, high int64) (row []int64) {
	span := high - low + 1
	for int64(len(row)) < n {
		if output := int64(d.source.Uint32()); output < (1<<32)%span {
			d.skipped++
		} else {
			row = append(row, low+output%span)
		}
	}
	return row
}

func TestCrossoverSkipsALowOutput(t *testing.T) {
	const seed = 8282518157347291579
	draws := literalDraws{source: pcg.New(seed, 11)}
	if got, want := CrossoverRow(seed, 22), draws.row(22, 0, 1000); draws.skipped == 0 || !slices.Equal(got, want) {
		t.Errorf("got %v, want %v, with %d skipped", got, want, draws.skipped)
	}
}

func TestOracleFuzzSkipsALowOutput(t *testing.T) {
	const seed = 3713598224352062050
	draws := literalDraws{source: pcg.New(seed, 10)}
	for i, trial := range oracleFuzz(seed, 10, predictDiff) {
		n := int64(i)
		if i >= 2 {
			n = draws.row(1, 0, 12)[0]
		}
		if want := draws.row(n, -50, 50); !slices.Equal(trial.coins, want) {
			t.Errorf("trial %d: got %v, want %v", i, trial.coins, want)
		}
	}
	if draws.skipped == 0 {
		t.Error("the seed skips no output")
	}
}
