package gamedp.tasks;

import static org.junit.jupiter.api.Assertions.assertFalse;

import gamedp.Run;
import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
  /** Each row gives the input that comes before a field, and that field's range. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          predict-diff  | ''          | n       | 1           | 1000
          predict-diff  | 1           | a[0]    | -10000000   | 10000000
          winner-scores | ''          | n       | 1           | 1000
          winner-scores | 1           | a[0]    | 0           | 10000000
          first-can-win | ''          | n       | 1           | 1000
          first-can-win | 1           | a[0]    | 0           | 10000000
          first-move    | ''          | n       | 1           | 1000
          first-move    | 1           | a[0]    | -10000000   | 10000000
          max-collect   | ''          | n       | 1           | 2000
          max-collect   | 1           | a[0]    | 0           | 10000000
          move-sequence | ''          | n       | 1           | 2000
          move-sequence | 1           | a[0]    | -10000000   | 10000000
          range-queries | ''          | n       | 1           | 2000
          range-queries | 1           | a[0]    | -10000000   | 10000000
          range-queries | 1 5         | Q       | 1           | 1000000
          range-queries | 2 5 6 2 0 1 | i[1]    | 0           | 1
          range-queries | 3 5 6 7 1 1 | j[0]    | 1           | 2
          rolling-diff  | ''          | n       | 1           | 200000
          rolling-diff  | 1           | a[0]    | -1000000000 | 1000000000
          linear-diff   | ''          | n       | 1           | 1000000
          linear-diff   | 1           | a[0]    | -1000000000 | 1000000000
          end-bonus     | ''          | n       | 1           | 500
          end-bonus     | 1           | B       | 0           | 10000
          end-bonus     | 1 0         | a[0]    | 0           | 10000
          memo-vs-table | ''          | n       | 1           | 5000
          memo-vs-table | 1           | a[0]    | -10000000   | 10000000
          stone-game-2  | ''          | n       | 1           | 100
          stone-game-2  | 1           | p[0]    | 1           | 10000
          stone-game-3  | ''          | n       | 1           | 50000
          stone-game-3  | 1           | a[0]    | -1000       | 1000
          stone-game-k  | ''          | n       | 1           | 100000
          stone-game-k  | 7           | K       | 1           | 7
          stone-game-k  | 1 1         | a[0]    | -1000       | 1000
          divisor-game  | ''          | N       | 1           | 1000000
          coins-line-1  | ''          | n       | 0           | 1000000
          coins-line-2  | ''          | n       | 0           | 100000
          coins-line-2  | 1           | a[0]    | 0           | 10000000
          coins-line-3  | ''          | n       | 0           | 2000
          coins-line-3  | 1           | a[0]    | 0           | 10000000
          oracle-fuzz   | ''          | seed    | 0           | 9223372036854775807
          oracle-fuzz   | 0           | trials  | 1           | 10000
          crossover     | ''          | seed    | 0           | 9223372036854775807
          crossover     | 0           | m       | 1           | 22
          crossover     | 0 1         | size[0] | 1           | 22
          """)
  void takesTheRangeAndNoMore(
      String task, String before, String field, BigInteger low, BigInteger high) {
    for (BigInteger inside : List.of(low, high)) {
      String stderr = Run.task(task, before + " " + inside).stderr();
      assertFalse(stderr.startsWith("error: " + field + ":"), stderr);
    }
    for (BigInteger outside : List.of(low.subtract(BigInteger.ONE), high.add(BigInteger.ONE))) {
      Run.assertRejected(
          "%s: expected an integer from %s to %s, found \"%s\""
              .formatted(field, low, high, outside),
          Run.task(task, before + " " + outside));
    }
  }
}
