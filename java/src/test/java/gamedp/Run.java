package gamedp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import gamedp.io.Reply;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;

/** Runs the command line in this process. Each char of a text stands for one byte. */
public final class Run {
  private Run() {}

  public static Reply task(String name, String stdin) {
    return command(stream(stdin), name);
  }

  public static Reply command(InputStream stdin, String... args) {
    ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    int exitCode = Main.run(args, stdin, stdout, new PrintStream(stderr));
    return new Reply(exitCode, stdout.toString(ISO_8859_1), stderr.toString(ISO_8859_1));
  }

  public static InputStream stream(String bytes) {
    return new ByteArrayInputStream(bytes.getBytes(ISO_8859_1));
  }

  public static void assertRejected(String message, Reply reply) {
    assertEquals(new Reply(2, "", "error: " + message + "\n"), reply);
  }
}
