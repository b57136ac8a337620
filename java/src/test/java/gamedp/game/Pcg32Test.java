package gamedp.game;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gamedp.Run;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Pcg32Test {
  @Test
  void matchesTheKnownOutputs() {
    assertArrayEquals(
        new long[] {0xa15c02b7L, 0x7b47f409L, 0xba1d3330L, 0x83d2f293L, 0xbfa4784bL, 0xcbed606eL},
        LongStream.generate(new Pcg32(42, 54)::next).limit(6).toArray());
  }

  @Test
  void drawsReachBothEnds() {
    long[] seen = Arrays.stream(new Pcg32(1, 1).row(200, -2, 2)).distinct().sorted().toArray();
    assertArrayEquals(new long[] {-2, -1, 0, 1, 2}, seen);
  }

  /** The seeds make the first output of crossover's and oracle-fuzz's streams one to skip. */
  @ParameterizedTest
  @CsvSource({
    "8282518157347291579, 11, 0, 1000, crossover, 1 1, 0",
    "3713598224352062050, 10, -50, 50, oracle-fuzz, 2, 1"
  })
  void drawsSkipBiasedOutputs(
      long seed, int stream, int low, int high, String task, String rest, int line) {
    long span = high - low + 1;
    Pcg32 raw = new Pcg32(seed, stream);
    long skipped = (1L << 32) % span;
    assertTrue(raw.next() < skipped);
    long kept = LongStream.generate(raw::next).filter(x -> x >= skipped).findFirst().orElseThrow();
    long coin = low + kept % span;
    assertEquals(coin, new Pcg32(seed, stream).draw(low, high));
    String oneCoinRow = Run.task(task, seed + " " + rest).stdout().split("\n")[line];
    assertEquals(coin, Long.parseLong(oneCoinRow.split(" ")[1]));
  }
}
