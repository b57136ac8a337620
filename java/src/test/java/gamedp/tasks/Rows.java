package gamedp.tasks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gamedp.Run;
import gamedp.io.Reply;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded rows for property tests, of every length in a range. */
final class Rows {
  private Rows() {}

  /** Rows short enough for the oracle, with values from 0 up. */
  static List<long[]> unsigned(int minLength) {
    return Stream.concat(
            of(minLength, 10, 10, 0, 2).stream(), of(minLength, 10, 10, 0, 10_000).stream())
        .toList();
  }

  /** Rows short enough for the oracle. The narrow half is full of ties. */
  static List<long[]> signed() {
    return Stream.concat(of(1, 10, 15, -2, 2).stream(), of(1, 10, 15, -1000, 1000).stream())
        .toList();
  }

  static List<long[]> of(int minLength, int maxLength, int each, long low, long high) {
    Random random = new Random(1);
    List<long[]> rows = new ArrayList<>();
    for (int length = minLength; length <= maxLength; length++) {
      for (int copy = 0; copy < each; copy++) {
        rows.add(random.longs(length, low, high + 1).toArray());
      }
    }
    return rows;
  }

  /** The row as a task reads it: its length, any parameters, then its values. */
  static String input(long[] row, long... parameters) {
    return Stream.of(new long[] {row.length}, parameters, row)
        .flatMapToLong(Arrays::stream)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(" "));
  }

  static void assertAnswer(Object expected, String task, long[] row, long... parameters) {
    String stdin = input(row, parameters);
    assertEquals(new Reply(0, expected + "\n", ""), Run.task(task, stdin), task + " on " + stdin);
  }
}
