package gamedp.tasks;

import gamedp.io.Range;

/** The limits that several tasks share. A limit of one task alone is in that task's file. */
final class Limits {
  static final Range SHORT_ROW = new Range(1, 1000);
  static final Range LONG_ROW = new Range(1, 2000);
  static final Range COIN = new Range(0, 10_000_000);
  static final Range SIGNED_COIN = new Range(-COIN.high(), COIN.high());
  static final Range LARGE_COIN = new Range(-1_000_000_000, 1_000_000_000);
  static final Range STONE = new Range(-1000, 1000);
  static final Range SEED = new Range(0, Long.MAX_VALUE);

  private Limits() {}
}
