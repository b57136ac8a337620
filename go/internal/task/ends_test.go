package task

import (
	"fmt"
	"testing"

	"gamedp/internal/ends"
)

func TestLeadsMatchTheOracle(t *testing.T) {
	for _, row := range smallRows(1, -1e7, 1e7) {
		lead := playEnds(row, 0).lead()
		for _, name := range []string{"predict-diff", "rolling-diff", "linear-diff"} {
			expectOutput(t, name, rowInput(row), lead)
		}
		expectOutput(t, "memo-vs-table", rowInput(row), fmt.Sprintf("top-down %d\nbottom-up %d", lead, lead))
	}
}

func TestTotalsMatchTheOracle(t *testing.T) {
	for _, row := range smallRows(1, 0, 1e7) {
		s := playEnds(row, 0)
		winner := 0
		if s.lead() > 0 {
			winner = 1
		} else if s.lead() < 0 {
			winner = 2
		}
		expectOutput(t, "winner-scores", rowInput(row), winner, s.mine, s.theirs)
		expectOutput(t, "first-can-win", rowInput(row), winner != 2)
		expectOutput(t, "max-collect", rowInput(row), s.mine)
	}
}

func TestCoinsLine3MatchesTheOracle(t *testing.T) {
	for _, row := range smallRows(0, 0, 1e7) {
		expectOutput(t, "coins-line-3", rowInput(row), playEnds(row, 0).lead() > 0)
	}
}

func TestMovesMatchTheOracle(t *testing.T) {
	for _, row := range smallRows(1, -1e7, 1e7) {
		moves := ""
		for rest := row; len(rest) > 0; {
			if left, right := endsOptions(rest, 0); left.mine >= right.mine {
				moves, rest = moves+"L", rest[1:]
			} else {
				moves, rest = moves+"R", rest[:len(rest)-1]
			}
		}
		s := playEnds(row, 0)
		expectOutput(t, "move-sequence", rowInput(row), fmt.Sprintf("%s\n%d %d", moves, s.mine, s.theirs))
		expectOutput(t, "first-move", rowInput(row), map[byte]string{'L': "left", 'R': "right"}[moves[0]])
	}
}

func takeEnd(row []int64, left bool) (coin int64, rest []int64) {
	if left {
		return row[0], row[1:]
	}
	return row[len(row)-1], row[:len(row)-1]
}

func TestReplayedMovesGiveTheLead(t *testing.T) {
	for _, row := range longRows(100, 1e7) {
		moves, first, second := moveSequence(row)
		var collected [2]int64
		rest := row
		for turn, move := range moves {
			var coin int64
			coin, rest = takeEnd(rest, move == 'L')
			collected[turn%2] += coin
		}
		if len(rest) > 0 || collected != [2]int64{first, second} ||
			first-second != predictDiff(row) || first+second != sumOf(row) {
			t.Fatalf("%v: %s collects %v, not %d and %d", row, moves, collected, first, second)
		}
	}
}

func TestFirstMoveIsWorthTheLead(t *testing.T) {
	for _, row := range longRows(100, 1e7) {
		coin, rest := takeEnd(row, firstMove(row) == "left")
		if got, want := coin-predictDiff(rest), predictDiff(row); got != want {
			t.Fatalf("%v: the move is worth %d, not %d", row, got, want)
		}
	}
}

func TestOtherMethodsEqualTheTable(t *testing.T) {
	methods := map[string]func([]int64) int64{
		"rolling":   rollingDiff,
		"linear":    linearDiff,
		"top-down":  ends.MemoizedRecursion,
		"own total": func(row []int64) int64 { return 2*ownTotal(row) - sumOf(row) },
	}
	for _, row := range longRows(200, 1e9) {
		want := predictDiff(row)
		for name, solve := range methods {
			if got := solve(row); got != want {
				t.Fatalf("%s on %v: got %d, want %d", name, row, got, want)
			}
		}
		if got, want := maxCollect(row), ownTotal(row); got != want {
			t.Fatalf("max-collect on %v: got %d, want %d", row, got, want)
		}
	}
}

func TestTopDownIsSkippedAbove200(t *testing.T) {
	expectOutput(t, "memo-vs-table", rowInput(make([]int64, 200)), "top-down 0\nbottom-up 0")
	expectOutput(t, "memo-vs-table", rowInput(make([]int64, 201)), "top-down skipped\nbottom-up 0")
}

func TestRangeQueriesEqualEachSliceAlone(t *testing.T) {
	for _, row := range longRows(30, 1e7) {
		var queries []interval
		for j := range row {
			for i := range j + 1 {
				queries = append(queries, interval{i, j})
			}
		}
		for q, got := range rangeQueries(row, queries) {
			slice := row[queries[q].i : queries[q].j+1]
			if got != predictDiff(slice) || len(slice) <= 8 && got != playEnds(slice, 0).lead() {
				t.Fatalf("%v of %v: got %d", queries[q], row, got)
			}
		}
	}
}

func TestEndBonusMatchesTheOracle(t *testing.T) {
	for _, row := range smallRows(1, 0, 1e4) {
		for _, bonus := range []int64{0, 1, 1e4} {
			s := playEnds(row, bonus)
			expectOutput(t, "end-bonus", rowInput(row, bonus), s.mine, s.theirs)
		}
	}
}

func TestParityDecidesWhoGetsTheBonus(t *testing.T) {
	const bonus = 77
	for _, row := range smallRows(1, 0, 1e4) {
		_, first, second := winnerScores(row)
		want := totals{first, second + bonus}
		if len(row)%2 == 1 {
			want = totals{first + bonus, second}
		}
		if got := endBonus(row, bonus); got != want || got.mover+got.other != sumOf(row)+bonus {
			t.Fatalf("%v: got %v, want %v", row, got, want)
		}
	}
}
