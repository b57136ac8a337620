// Package task holds the tasks, a file each, and runs them by name.
//
// In a scored game, the lead D of a state is the mover's total minus the other
// player's, and D(state) = max over moves of (gain - D(next state)).
package task

import "gamedp/internal/input"

// registry maps a task's name to the function that reads its input and returns its output.
var registry = map[string]func(*input.Reader) (string, error){
	"coins-line-3":  runCoinsLine3,
	"end-bonus":     runEndBonus,
	"first-can-win": runFirstCanWin,
	"first-move":    runFirstMove,
	"linear-diff":   runLinearDiff,
	"max-collect":   runMaxCollect,
	"memo-vs-table": runMemoVsTable,
	"move-sequence": runMoveSequence,
	"predict-diff":  runPredictDiff,
	"range-queries": runRangeQueries,
	"rolling-diff":  runRollingDiff,
	"winner-scores": runWinnerScores,
}
