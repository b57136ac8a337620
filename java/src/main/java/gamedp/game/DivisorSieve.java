package gamedp.game;

import java.util.Arrays;

/**
 * Lists the divisors of numbers up to a limit, in a few steps for each divisor. Trial division
 * takes sqrt(n) steps for n, which is too slow for a million numbers.
 */
public final class DivisorSieve {
  /** Holds one prime factor of each composite number, and 0 for each prime. */
  private final int[] primeFactor;

  /** The divisors are collected here. No number has more divisors than the limit. */
  private final int[] found;

  public DivisorSieve(int limit) {
    found = new int[limit];
    primeFactor = new int[limit + 1];
    for (int p = 2; p * p <= limit; p++) {
      if (primeFactor[p] == 0) {
        for (int multiple = p * p; multiple <= limit; multiple += p) {
          primeFactor[multiple] = p;
        }
      }
    }
  }

  /**
   * Returns the divisors of a number that are less than it.
   *
   * <p>It takes one prime of the number at a time. The divisors found before that prime are
   * multiplied by it, those products by it again, and so on, as often as it divides the number. For
   * 12, the prime 3 extends [1] by [3], and the prime 2 adds [2, 6] and then [4, 12]. The number
   * itself always comes last, and is left out.
   */
  public int[] properDivisors(int number) {
    int count = 0;
    found[count++] = 1;
    int rest = number;
    while (rest > 1) {
      int prime = primeFactor[rest] == 0 ? rest : primeFactor[rest];
      int countBefore = count;
      for (; rest % prime == 0; rest /= prime) {
        for (int k = 0; k < countBefore; k++) {
          found[count] = found[count - countBefore] * prime;
          count++;
        }
      }
    }
    return Arrays.copyOf(found, count - 1);
  }
}
