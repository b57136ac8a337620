package gamedp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
  @Test
  void wrongArgumentsGetTheUsage() {
    String usage = "usage: gamedp TASK, or gamedp --serve";
    Run.assertRejected(usage, Run.command(Run.stream("")));
    Run.assertRejected(usage, Run.command(Run.stream(""), "predict-diff", "--serve"));
  }

  @Test
  void anUnknownTaskIsQuotedAsUtf8BeforeTheInputIsChecked() {
    Run.assertRejected(
        "task: expected a known task, found \"caf\\xc3\\xa9\\x20\"",
        Run.task("caf\u00e9 ", "\u00ff\u00fe"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"predict-diff", "--serve"})
  void aClosedStdoutGivesOneLine(String argument) throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    assertEquals(
        1, Main.run(new String[] {argument}, Run.stream("1 5"), closed, new PrintStream(stderr)));
    assertEquals("error: i/o: Stream closed\n", stderr.toString(ISO_8859_1));
  }
}
