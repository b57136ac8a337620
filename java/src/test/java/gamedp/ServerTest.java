package gamedp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import gamedp.io.Input;
import gamedp.io.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerTest {
  private static final String GREETING = "conform 1\n";
  private static final String REQUEST = "predict-diff 3\n1 5";
  private static final String REPLY = "0 2 0\n5\n";

  @Test
  void greetsAndEndsWithItsInput() {
    assertEquals(new Reply(0, GREETING, ""), serve(""));
  }

  @Test
  void repliesInOrderAsOneShotRunsWould() {
    String[][] cases = {
      {"move-sequence", "4\n5 3 7 10\n"},
      {"predict-diff", "2 1 \u00ff"},
      {"no-such-task", "1 5"},
      {"predict-diff", ""},
      {"linear-diff", "50001" + " 12".repeat(50_001)},
      {"oracle-fuzz", "1 5000"},
      {"coins-line-1", "3"},
    };
    StringBuilder requests = new StringBuilder();
    StringBuilder replies = new StringBuilder(GREETING);
    for (String[] each : cases) {
      requests.append(request(each[0], each[1]));
      replies.append(frame(Run.task(each[0], each[1])));
    }
    assertEquals(new Reply(0, replies.toString(), ""), serve(requests.toString()));
  }

  @Test
  void skipsAnOversizedInputAndGoesOn() {
    String error = "error: input: expected at most 67108864 bytes, found more\n";
    Reply served = serve(request("predict-diff", " ".repeat(Input.MAX_BYTES + 1)) + REQUEST);
    assertEquals(new Reply(0, GREETING + frame(new Reply(2, "", error)) + REPLY, ""), served);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\n",
        "x\n",
        "x \n",
        "x -1\n",
        "x +1\n1",
        "x 1 \n1",
        "x 1\r\n1",
        "x 18446744073709551617\n1"
      })
  void aMalformedRequestEndsTheProcess(String request) {
    assertEndsAfterOneReply("a line of the form TASK LENGTH", request + REQUEST);
  }

  @Test
  void anEndlessNameEndsTheProcess() {
    assertEndsAfterOneReply("a line of the form TASK LENGTH", "x".repeat(100_000));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pre",
        "predict-diff 3",
        "predict-diff 3\n1 ",
        "unknown 3\n1",
        "classify 99999999999\n"
      })
  void aRequestCutShortEndsTheProcess(String request) {
    assertEndsAfterOneReply("the rest of the request, found end of input", request);
  }

  @Test
  void flushesBeforeEveryReadAndNotAfterEveryReply() throws IOException {
    List<String> events = new ArrayList<>();
    InputStream chunks =
        new SequenceInputStream(
            Run.stream(REQUEST + REQUEST + "predict-diff 3\n1"), Run.stream(" 5")) {
          @Override
          public int read(byte[] into, int offset, int length) throws IOException {
            events.add("read");
            return super.read(into, offset, length);
          }
        };
    OutputStream stdout =
        new ByteArrayOutputStream() {
          @Override
          public void write(byte[] bytes, int offset, int length) {
            events.add(new String(bytes, offset, length, ISO_8859_1));
          }
        };
    Server.serve(chunks, stdout);
    assertEquals(List.of(GREETING, "read", REPLY + REPLY, "read", REPLY, "read"), events);
  }

  private static void assertEndsAfterOneReply(String wanted, String request) {
    assertEquals(
        new Reply(2, GREETING + REPLY, "error: request: expected " + wanted + "\n"),
        serve(REQUEST + request));
  }

  private static Reply serve(String requests) {
    return Run.command(Run.stream(requests), "--serve");
  }

  private static String request(String task, String stdin) {
    return task + " " + stdin.length() + "\n" + stdin;
  }

  private static String frame(Reply reply) {
    String out = reply.stdout();
    String err = reply.stderr();
    return "%s %s %s\n%s%s".formatted(reply.exitCode(), out.length(), err.length(), out, err);
  }
}
