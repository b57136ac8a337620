package gamedp.experiments;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gamedp.io.Reply;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExperimentsTest {
  @Test
  void crossoverPrintsTwoTimesForEachSize() throws Exception {
    String lines = run("crossover 42 2 5").stdout();
    assertTrue(lines.matches("2( [0-9]+\\.[0-9]){2}\n5( [0-9]+\\.[0-9]){2}\n"), lines);
  }

  @Test
  void aShortRowIsSolvedBothWays() throws Exception {
    assertEquals(new Reply(0, "bottom-up ok 503\ntop-down ok 503\n", ""), run("depth 10"));
  }

  @Test
  void aSmallStackFailsOnlyTopDown() throws Exception {
    String lines = run("depth 5000 160").stdout();
    assertTrue(lines.matches("bottom-up ok -?[0-9]+\ntop-down failed StackOverflowError\n"), lines);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "depth",
        "depth 0",
        "depth 5 -1",
        "depth 5 1 1",
        "crossover 42",
        "crossover x 1",
        "other 1"
      })
  void wrongArgumentsGetTheUsage(String arguments) throws Exception {
    Reply reply = run(arguments);
    assertEquals(2, reply.exitCode());
    assertTrue(reply.stderr().startsWith("error: usage: "), reply.stderr());
  }

  private static Reply run(String arguments) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode =
        Experiments.run(arguments.split(" "), new PrintStream(out), new PrintStream(err));
    return new Reply(exitCode, out.toString(ISO_8859_1), err.toString(ISO_8859_1));
  }
}
