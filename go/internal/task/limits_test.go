package task

import (
	"fmt"
	"strings"
	"testing"
)

// expectRange checks the bounds that a task reports for the field that follows the tokens before.
func expectRange(t *testing.T, name, before, field string, low, high int64) {
	t.Helper()
	want := fmt.Sprintf(`%s: expected an integer from %d to %d, found "%d"`, field, low, high, low-1)
	expectError(t, name, fmt.Sprint(before, " ", low-1), want)
}

func TestRowLimits(t *testing.T) {
	for name, limits := range map[string][4]int64{
		"predict-diff":  {1, 1000, -1e7, 1e7},
		"winner-scores": {1, 1000, 0, 1e7},
		"first-can-win": {1, 1000, 0, 1e7},
		"first-move":    {1, 1000, -1e7, 1e7},
		"max-collect":   {1, 2000, 0, 1e7},
		"move-sequence": {1, 2000, -1e7, 1e7},
		"range-queries": {1, 2000, -1e7, 1e7},
		"rolling-diff":  {1, 2e5, -1e9, 1e9},
		"linear-diff":   {1, 1e6, -1e9, 1e9},
		"memo-vs-table": {1, 5000, -1e7, 1e7},
		"stone-game-3":  {1, 5e4, -1000, 1000},
		"coins-line-2":  {0, 1e5, 0, 1e7},
		"coins-line-3":  {0, 2000, 0, 1e7},
	} {
		expectRange(t, name, "", "n", limits[0], limits[1])
		expectRange(t, name, "2 1", "a[1]", limits[2], limits[3])
	}
}

func TestOtherLimits(t *testing.T) {
	for _, c := range []struct {
		name, before, field string
		low, high           int64
	}{
		{"range-queries", "3 1 2 3", "Q", 1, 1e6},
		{"range-queries", "3 1 2 3 2 0 0", "i[1]", 0, 2},
		{"range-queries", "3 1 2 3 2 0 0 1", "j[1]", 1, 2},
		{"end-bonus", "", "n", 1, 500},
		{"end-bonus", "1", "B", 0, 1e4},
		{"end-bonus", "1 0", "a[0]", 0, 1e4},
		{"stone-game-2", "", "n", 1, 100},
		{"stone-game-2", "1", "p[0]", 1, 1e4},
		{"stone-game-k", "", "n", 1, 1e5},
		{"stone-game-k", "7", "K", 1, 7},
		{"stone-game-k", "7 7", "a[0]", -1000, 1000},
		{"divisor-game", "", "N", 1, 1e6},
		{"coins-line-1", "", "n", 0, 1e6},
		{"oracle-fuzz", "", "seed", 0, 1<<63 - 1},
		{"oracle-fuzz", "9223372036854775807", "trials", 1, 1e4},
		{"crossover", "", "seed", 0, 1<<63 - 1},
		{"crossover", "0", "m", 1, 22},
		{"crossover", "0 2 5", "size[1]", 1, 22},
	} {
		expectRange(t, c.name, c.before, c.field, c.low, c.high)
	}
}

func TestCrossoverSizesRise(t *testing.T) {
	expectError(t, "crossover", "0 3 5 +5 x", `size[1]: expected an integer above 5, found "+5"`)
	expectError(t, "crossover", "0 3 1 5 4", `size[2]: expected an integer above 5, found "4"`)
}

func TestSumsNeed64Bits(t *testing.T) {
	alternating := "1000" + strings.Repeat(" 10000000 -10000000", 500)
	for _, name := range []string{"predict-diff", "rolling-diff", "linear-diff"} {
		expectOutput(t, name, alternating, int64(1e10))
	}
	lopsided := "1000" + strings.Repeat(" 10000000 0", 500)
	expectOutput(t, "winner-scores", lopsided, 1, int64(5e9), 0)
	expectOutput(t, "max-collect", lopsided, int64(5e9))
	expectOutput(t, "coins-line-3", lopsided, true)
}
