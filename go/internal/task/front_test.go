// This file tests the games in which a move takes from the front of the row.

package task

import (
	"cmp"
	"math"
	"testing"
)

func stoneWinner(s score) string {
	return []string{"Bob", "Tie", "Alice"}[1+cmp.Compare(s.mine, s.theirs)]
}

func TestStoneGame3MatchesTheOracle(t *testing.T) {
	for _, row := range smallRows(1, -1000, 1000) {
		expectOutput(t, "stone-game-3", rowInput(row), stoneWinner(playFront(row, 3)))
	}
}

func TestStoneGameKMatchesTheOracle(t *testing.T) {
	for _, row := range smallRows(1, -1000, 1000) {
		for k := 1; k <= len(row); k++ {
			expectOutput(t, "stone-game-k", rowInput(row, k), stoneWinner(playFront(row, k)))
		}
	}
}

func TestCoinsLine2MatchesTheOracle(t *testing.T) {
	for _, row := range smallRows(0, 0, 1e7) {
		expectOutput(t, "coins-line-2", rowInput(row), playFront(row, 2).lead() > 0)
	}
}

func TestStoneGame2MatchesTheOracle(t *testing.T) {
	for _, piles := range smallRows(1, 1, 1e4) {
		expectOutput(t, "stone-game-2", rowInput(piles), playPiles(piles, 1).mine)
	}
}

func TestStoneGame2TableIsQuadratic(t *testing.T) {
	for _, n := range []int{1, 10, 100} {
		cells := 0
		for _, row := range stoneGame2Table(make([]int64, n)) {
			cells += len(row)
		}
		if cells > (n+1)*(n+1) {
			t.Errorf("n = %d: %d cells", n, cells)
		}
	}
}

// tryEveryMove is the O(nK) loop that the sliding window replaces.
func tryEveryMove(row []int64, k int) int64 {
	leads := make([]int64, len(row)+1)
	for i := len(row) - 1; i >= 0; i-- {
		leads[i] = math.MinInt64
		var gain int64
		for j := i; j < min(i+k, len(row)); j++ {
			gain += row[j]
			leads[i] = max(leads[i], gain-leads[j+1])
		}
	}
	return leads[0]
}

func TestWindowEqualsThePlainLoop(t *testing.T) {
	for _, row := range longRows(80, 1000) {
		for k := 1; k <= len(row); k++ {
			if got, want := stoneGameK(row, k), tryEveryMove(row, k); got != want {
				t.Fatalf("K = %d on %v: got %d, want %d", k, row, got, want)
			}
		}
	}
}

func TestSmallKEqualsTheFixedGames(t *testing.T) {
	for _, row := range longRows(200, 1000) {
		for k, got := range map[int]int64{2: coinsLine2(row), 3: stoneGame3(row)} {
			if want := stoneGameK(row, k); got != want {
				t.Fatalf("K = %d on %v: got %d, want %d", k, row, got, want)
			}
		}
	}
}

func TestTakingEverythingNeedsNoNegatives(t *testing.T) {
	for _, row := range smallRows(1, 0, 1000) {
		if got := stoneGameK(row, len(row)); got != sumOf(row) {
			t.Fatalf("%v: got %d, want the sum", row, got)
		}
	}
	if got := stoneGameK([]int64{1, -5}, 2); got != 6 {
		t.Errorf("1 -5: got %d, want 6", got)
	}
}
