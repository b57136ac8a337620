package task

import "testing"

func TestClassifyRules(t *testing.T) {
	const (
		nim     = " impartial=yes sum-of-games=yes"
		noXOR   = " XOR does not apply, because Grundy numbers tell who moves last, not who scores more."
		grundy  = "GRUNDY\nAn impartial win-loss sum of games needs one Grundy number for each of "
		xor     = " states. XOR applies, because a move changes one part and the last move wins."
		greedy  = "GREEDY_OK\nA proven closed form needs no search, so the cost is O(n) or less."
		set     = "INTRACTABLE\nThe state must hold the visited set, so the number of states is exponential."
		search  = "MINIMAX\nA tree of positions has no small table, so search it with pruning, at a cost exponential in its depth."
		scored  = "GAME_DP\nTabulate the mover's lead over "
		winLoss = "GAME_DP\nTabulate whether the mover wins, a boolean DP over "
	)
	for stdin, want := range map[string]string{
		"outcome=win-loss state=index" + nim:                    grundy + "O(n)" + xor,
		"outcome=win-loss state=interval closed-form=yes" + nim: grundy + "O(n^2)" + xor,
		"outcome=win-loss state=tree" + nim:                     search,
		"outcome=win-loss state=visited-set" + nim:              set,
		"outcome=win-loss state=visited-set closed-form=yes":    greedy,
		"outcome=win-loss state=index impartial=yes":            winLoss + "O(n) states.",
		"outcome=win-loss state=interval sum-of-games=yes":      winLoss + "O(n^2) states.",
		"outcome=score state=index" + nim:                       scored + "O(n) states." + noXOR,
		"outcome=score state=tree closed-form=yes":              greedy + noXOR,
		"outcome=score state=tree":                              search + noXOR,
		"outcome=score state=visited-set":                       set + noXOR,
		"Closed-Form=NO\r\nSTATE=Interval\toutcome=SCORE":       scored + "O(n^2) states." + noXOR,
	} {
		expectOutput(t, "classify", stdin, want)
	}
}

func TestClassifyErrors(t *testing.T) {
	const (
		keys   = "outcome, state, impartial, sum-of-games or closed-form"
		states = "index, interval, tree or visited-set"
	)
	for stdin, want := range map[string]string{
		"":                      "outcome: expected score or win-loss, found end of input",
		"outcome=score":         "state: expected " + states + ", found end of input",
		"\xff\xfeo\x00":         "input: expected UTF-8 text, found UTF-16",
		"state=tree score":      `trait[1]: expected key=value, found "score"`,
		"Size=3":                "trait[0]: expected " + keys + `, found "Size"`,
		"=yes":                  "trait[0]: expected " + keys + `, found ""`,
		"\u0130mpartial=yes":    "trait[0]: expected " + keys + `, found "\xc4\xb0mpartial"`,
		"state=tree STATE=what": `trait[1]: expected a new key, found "STATE"`,
		"STATE=Tree=x":          "state: expected " + states + `, found "Tree=x"`,
		"impartial=":            `impartial: expected yes or no, found ""`,
		"impartial=ye\u017f":    `impartial: expected yes or no, found "ye\xc5\xbf"`,
	} {
		expectError(t, "classify", stdin, want)
	}
}
