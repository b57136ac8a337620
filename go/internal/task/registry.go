// Package task holds the tasks, a file each, and runs them by name.
//
// In a scored game, the lead D of a state is the mover's total minus the other
// player's, and D(state) = max over moves of (gain - D(next state)).
package task

import "gamedp/internal/input"

// registry maps a task's name to the function that reads its input and returns its output.
var registry = map[string]func(*input.Reader) (string, error){
	"classify":      runClassify,
	"coins-line-1":  runCoinsLine1,
	"coins-line-2":  runCoinsLine2,
	"coins-line-3":  runCoinsLine3,
	"crossover":     runCrossover,
	"divisor-game":  runDivisorGame,
	"end-bonus":     runEndBonus,
	"first-can-win": runFirstCanWin,
	"first-move":    runFirstMove,
	"linear-diff":   runLinearDiff,
	"max-collect":   runMaxCollect,
	"memo-vs-table": runMemoVsTable,
	"move-sequence": runMoveSequence,
	"oracle-fuzz":   runOracleFuzz,
	"predict-diff":  runPredictDiff,
	"range-queries": runRangeQueries,
	"rolling-diff":  runRollingDiff,
	"stone-game-2":  runStoneGame2,
	"stone-game-3":  runStoneGame3,
	"stone-game-k":  runStoneGameK,
	"winner-scores": runWinnerScores,
}
