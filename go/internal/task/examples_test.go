package task

import (
	"strings"
	"testing"
)

// examples maps each task to inputs and their outputs. A slash is a line break.
var examples = map[string]map[string]string{
	"predict-diff":  {"4/5 3 7 10": "5", "4/1 5 233 7": "222", "1/-3": "-3"},
	"winner-scores": {"4/5 3 7 10": "1 15 10", "3/1 5 2": "2 3 5", "2/7 7": "0 7 7"},
	"first-can-win": {"3/1 5 2": "false", "4/1 5 233 7": "true", "2/7 7": "true"},
	"first-move":    {"4/1 5 233 7": "left", "4/5 3 7 10": "right", "2/0 0": "left", "1/-3": "left"},
	"max-collect":   {"4/8 15 3 7": "22", "4/5 3 7 10": "15"},
	"move-sequence": {"4/5 3 7 10": "RRLL/15 10", "3/-1 -4 -2": "LRL/-5 -2"},
	"range-queries": {"4/5 3 7 10/3/0 3/1 2/2 2": "5/4/7"},
	"rolling-diff":  {"4/5 3 7 10": "5"},
	"linear-diff":   {"4/5 3 7 10": "5"},
	"end-bonus":     {"4 6/5 3 7 10": "15 16", "3 10/1 5 2": "13 5"},
	"memo-vs-table": {"4/1 5 233 7": "top-down 222/bottom-up 222"},
	"stone-game-2":  {"5/2 7 9 4 4": "10", "6/1 2 3 4 5 100": "104"},
	"stone-game-3":  {"4/1 2 3 7": "Bob", "4/1 2 3 -9": "Alice", "4/1 2 3 6": "Tie"},
	"stone-game-k":  {"2 2/1 -5": "Alice"},
	"divisor-game":  {"1": "false", "2": "true", "3": "false"},
	"coins-line-1":  {"0": "false", "1": "true", "2": "true", "3": "false", "4": "true", "5": "true"},
	"coins-line-2":  {"3/1 2 2": "true", "3/1 2 4": "false", "0": "false", "3/1 1 2": "false"},
	"coins-line-3":  {"3/3 2 2": "true", "3/1 2 4": "true", "3/1 20 4": "false", "2/7 7": "false", "0": "false"},
	"crossover":     {"42 2/5 10": "5 320 31 15/10 503 1023 55"},
	"oracle-fuzz": {
		"42 4": "0 0/1 -22 -22/7 9 -19 -42 -19 45 -45 37 -58/8 -12 23 36 14 -14 0 44 21 4/agree 4 of 4",
		"42 1": "0 0/agree 1 of 1",
	},
	"classify": {
		"outcome=win-loss state=index": "GAME_DP/Tabulate whether the mover wins, a boolean DP over O(n) states.",
	},
}

func TestExamples(t *testing.T) {
	lines := strings.NewReplacer("/", "\n")
	for name := range registry {
		if len(examples[name]) == 0 {
			t.Errorf("%s has no example", name)
		}
	}
	for name, cases := range examples {
		for stdin, want := range cases {
			expectOutput(t, name, lines.Replace(stdin), lines.Replace(want))
		}
	}
}

func TestLeftoverTokensAreRejected(t *testing.T) {
	for name, cases := range examples {
		want := `input: expected end of input, found "9"`
		if name == "classify" {
			want = `trait[2]: expected key=value, found "9"`
		}
		for stdin := range cases {
			expectError(t, name, strings.ReplaceAll(stdin, "/", " ")+" 9", want)
		}
	}
}
