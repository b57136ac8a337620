package gamedp.tasks;

import gamedp.game.EndsTable;
import gamedp.game.Pcg32;
import gamedp.game.PlainRecursion;
import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks the table of Ends against plain recursion on seeded rows, the empty one first.
 *
 * <p>State: the coins i..j that remain.
 *
 * <p>Recurrence: {@link PlainRecursion} and {@link EndsTable} both evaluate the lead D.
 *
 * <p>Cost: O(2^n) a trial, which is why rows stay short.
 */
final class OracleFuzz implements Task {
  private static final Range TRIALS = new Range(1, 10_000);
  private static final int STREAM = 10;
  private static final int MAX_LENGTH = 12;
  private static final int MAX_COIN = 50;

  record Trial(long[] coins, long byRecursion, long byTable) {}

  @Override
  public Reply run(Input input) throws BadInput {
    long seed = input.integer("seed", Limits.SEED);
    int count = input.count("trials", TRIALS);
    input.end();
    return report(trials(seed, count));
  }

  static List<Trial> trials(long seed, int count) {
    Pcg32 random = new Pcg32(seed, STREAM);
    List<Trial> trials = new ArrayList<>(count);
    for (int t = 0; t < count; t++) {
      int length = t < 2 ? t : random.draw(0, MAX_LENGTH);
      long[] coins = random.row(length, -MAX_COIN, MAX_COIN);
      trials.add(new Trial(coins, new PlainRecursion().lead(coins), new EndsTable(coins).lead()));
    }
    return trials;
  }

  static Reply report(List<Trial> trials) {
    StringBuilder lines = new StringBuilder();
    int agreed = 0;
    for (Trial trial : trials) {
      lines.append(trial.coins().length).append(' ');
      for (long coin : trial.coins()) {
        lines.append(coin).append(' ');
      }
      lines.append(trial.byTable()).append('\n');
      if (trial.byTable() == trial.byRecursion()) {
        agreed++;
      }
    }
    lines.append("agree ").append(agreed).append(" of ").append(trials.size()).append('\n');
    return new Reply(agreed == trials.size() ? 0 : 1, lines.toString(), "");
  }
}
