package gamedp.game;

/** The PCG32 generator (XSH RR 64/32), which gives every language the same rows for a seed. */
public final class Pcg32 {
  private static final long MULTIPLIER = 6364136223846793005L;

  private final long increment;
  private long state;

  public Pcg32(long seed, long stream) {
    increment = (stream << 1) | 1;
    state = (seed + increment) * MULTIPLIER + increment;
  }

  /** The next 32 bits, as a number from 0 to 2^32 - 1. */
  public long next() {
    long old = state;
    state = old * MULTIPLIER + increment;
    int mixed = (int) (((old >>> 18) ^ old) >>> 27);
    return Integer.toUnsignedLong(Integer.rotateRight(mixed, (int) (old >>> 59)));
  }

  /**
   * Draws from low..high. Outputs below 2^32 mod span are skipped, as they would favour the small
   * values.
   */
  public int draw(int low, int high) {
    long span = (long) high - low + 1;
    long leastKept = (1L << 32) % span;
    long output = next();
    while (output < leastKept) {
      output = next();
    }
    return (int) (low + output % span);
  }

  public long[] row(int length, int low, int high) {
    long[] row = new long[length];
    for (int i = 0; i < length; i++) {
      row[i] = draw(low, high);
    }
    return row;
  }
}
