package gamedp.game;

/** What the first and the second player collect. */
public record Totals(long first, long second) {
  /** Finds the two totals that add up to the row's sum and differ by the lead. */
  public static Totals of(long[] row, long lead) {
    long sum = 0;
    for (long value : row) {
      sum += value;
    }
    return new Totals((sum + lead) / 2, (sum - lead) / 2);
  }
}
