package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.game.Totals;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;

/**
 * A whole game of Ends, move by move.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: see {@link EndsTable}. From the whole row, each move is the one whose term gave
 * the maximum, the left on a tie.
 *
 * <p>Cost: O(n^2) for the {@link EndsTable}, then O(n) to walk it.
 */
final class MoveSequence implements Task {
  record Game(String moves, Totals totals) {}

  @Override
  public Reply run(Input input) throws BadInput {
    Game game = play(input.rowToEnd(Limits.LONG_ROW, Limits.SIGNED_COIN));
    Totals totals = game.totals();
    return Reply.success(game.moves() + "\n" + totals.first() + " " + totals.second() + "\n");
  }

  static Game play(long[] coins) {
    EndsTable table = new EndsTable(coins);
    StringBuilder moves = new StringBuilder(coins.length);
    int i = 0;
    int j = coins.length - 1;
    while (i <= j) {
      if (table.takesLeft(i, j)) {
        moves.append('L');
        i++;
      } else {
        moves.append('R');
        j--;
      }
    }
    return new Game(moves.toString(), Totals.of(coins, table.lead()));
  }
}
