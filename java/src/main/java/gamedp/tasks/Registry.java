package gamedp.tasks;

import gamedp.io.BadInput;

/** The tasks by name. A switch, unlike a map, loads only the class that is asked for. */
public final class Registry {
  private Registry() {}

  public static Task find(String name) throws BadInput {
    return switch (name) {
      case "classify" -> new Classify();
      case "coins-line-1" -> new CoinsLine1();
      case "coins-line-2" -> new CoinsLine2();
      case "coins-line-3" -> new CoinsLine3();
      case "crossover" -> new Crossover();
      case "divisor-game" -> new DivisorGame();
      case "end-bonus" -> new EndBonus();
      case "first-can-win" -> new FirstCanWin();
      case "first-move" -> new FirstMove();
      case "linear-diff" -> new LinearDiff();
      case "max-collect" -> new MaxCollect();
      case "memo-vs-table" -> new MemoVsTable();
      case "move-sequence" -> new MoveSequence();
      case "oracle-fuzz" -> new OracleFuzz();
      case "predict-diff" -> new PredictDiff();
      case "range-queries" -> new RangeQueries();
      case "rolling-diff" -> new RollingDiff();
      case "stone-game-2" -> new StoneGame2();
      case "stone-game-3" -> new StoneGame3();
      case "stone-game-k" -> new StoneGameK();
      case "winner-scores" -> new WinnerScores();
      default -> throw BadInput.unexpected("task", "a known task", name);
    };
  }
}
