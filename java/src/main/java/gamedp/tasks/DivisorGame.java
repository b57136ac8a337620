package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Range;
import gamedp.io.Reply;

/**
 * Whether the first player wins when a move subtracts from N a divisor less than N, and a player
 * with no move loses.
 *
 * <p>State: the number.
 *
 * <p>Recurrence: a number wins if some move leads to one that loses. As x divides m + x just when
 * it divides m, each losing m makes m + x a win for every divisor x of m.
 *
 * <p>Cost: O(N log N), the count of all divisors up to N.
 */
final class DivisorGame implements Task {
  private static final Range START = new Range(1, 1_000_000);

  @Override
  public Reply run(Input input) throws BadInput {
    int start = input.count("N", START);
    input.end();
    return Reply.line(firstWins(start));
  }

  static boolean firstWins(int start) {
    int[] primeFactor = primeFactors(start);
    boolean[] wins = new boolean[start + 1];
    int[] divisors = new int[start];
    for (int m = 1; m < start; m++) {
      if (!wins[m]) {
        int count = listDivisors(m, primeFactor, divisors);
        for (int d = 0; d < count; d++) {
          if (m + divisors[d] <= start) {
            wins[m + divisors[d]] = true;
          }
        }
      }
    }
    return wins[start];
  }

  /** Sieves out a prime factor of each composite number up to the limit. Primes get 0. */
  static int[] primeFactors(int limit) {
    int[] primeFactor = new int[limit + 1];
    for (int p = 2; p * p <= limit; p++) {
      if (primeFactor[p] == 0) {
        for (int multiple = p * p; multiple <= limit; multiple += p) {
          primeFactor[multiple] = p;
        }
      }
    }
    return primeFactor;
  }

  /** Writes the divisors of m at the start of {@code divisors}, and returns how many there are. */
  static int listDivisors(int m, int[] primeFactor, int[] divisors) {
    int count = 0;
    divisors[count++] = 1;
    for (int rest = m; rest > 1; ) {
      int prime = primeFactor[rest] == 0 ? rest : primeFactor[rest];
      int coprime = count;
      // Each further power of the prime multiplies the divisors that the power before it added.
      for (; rest % prime == 0; rest /= prime) {
        for (int end = count + coprime; count < end; count++) {
          divisors[count] = divisors[count - coprime] * prime;
        }
      }
    }
    return count;
  }
}
