package gamedp.tasks;

import gamedp.io.Range;

/** The limits that several tasks share. A limit of one task alone is in that task's file. */
final class Limits {
  static final Range SHORT_ROW = new Range(1, 1000);
  static final Range SIGNED_COIN = new Range(-10_000_000, 10_000_000);

  private Limits() {}
}
