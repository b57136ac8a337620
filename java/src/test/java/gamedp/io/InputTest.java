package gamedp.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gamedp.Run;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2 3 10",
        "2\r\n3\t10\r\n\r\n",
        "\n 2\u000b3\f10",
        BYTE_ORDER_MARK + "2 3 10",
        "+02 003 +010"
      })
  void layoutAndSpellingChangeNothing(String stdin) {
    assertEquals(new Reply(0, "7\n", ""), predict(stdin));
  }

  @Test
  void anIntegerMayHaveAnyLength() {
    assertEquals("-7\n", predict("1 -" + "0".repeat(5000) + "7").stdout());
    assertEquals("0\n", predict("1 -0").stdout());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1_000",
        "0x10",
        "1e3",
        "5.0",
        "5,",
        "[5",
        "+",
        "-",
        "--1",
        "1-",
        "/",
        ":",
        "99999999999999999999x"
      })
  void rejectsWhatIsNotAnInteger(String token) {
    Run.assertRejected(
        "a[1]: expected an integer, found \"" + token + "\"", predict("2 1 " + token));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-1",
        "9223372036854775808",
        "-9223372036854775808",
        "18446744073709551617",
        "92233720368547758080"
      })
  void overflowIsOutOfRange(String token) {
    Run.assertRejected(
        "seed: expected an integer from 0 to 9223372036854775807, found \"" + token + "\"",
        Run.task("oracle-fuzz", token + " 1"));
  }

  @Test
  void reportsTheFirstFault() {
    Run.assertRejected("n: expected an integer, found end of input", predict(""));
    Run.assertRejected("n: expected an integer, found end of input", predict(BYTE_ORDER_MARK));
    Run.assertRejected("a[1]: expected an integer, found end of input", predict("3 1\n"));
    Run.assertRejected(
        "n: expected an integer from 1 to 1000, found \"+01001\"", predict("+01001 x"));
    Run.assertRejected("input: expected end of input, found \"6\"", predict("1 5 6 x"));
  }

  @Test
  void escapesOddBytes() {
    Run.assertRejected(
        "n: expected an integer, found \"\\x00\\x08\\x0e\\x1c!\\x22\\x5c~\\x7f\\x85\\xa0\"",
        predict("\0\b\u000e\u001c!\"\\~\u007f\u0085\u00a0"));
    Run.assertRejected(
        "n: expected an integer, found \"\\xef\\xbb\\xbf1\"",
        predict(BYTE_ORDER_MARK + BYTE_ORDER_MARK + "1 5"));
  }

  @Test
  void cutsTokensAfter32Bytes() {
    String shown = "x".repeat(32);
    Run.assertRejected("n: expected an integer, found \"" + shown + "\"", predict(shown));
    Run.assertRejected("n: expected an integer, found \"" + shown + "\"...", predict(shown + "y"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u00ff\u00fe1\0", "\u00fe\u00ff"})
  void namesUtf16(String stdin) {
    Run.assertRejected("input: expected UTF-8 text, found UTF-16", predict(stdin));
  }

  @Test
  void takes64MibAndNoMore() {
    String full = "1 5" + " ".repeat((64 << 20) - 3);
    assertEquals("5\n", predict(full).stdout());
    Run.assertRejected("input: expected at most 67108864 bytes, found more", predict(full + " "));
  }

  @Test
  void arbitraryBytesAreReadAsTheGrammarSays() {
    Random random = new Random(1);
    String likely = "0123456789+- \n";
    int accepted = 0;
    for (int trial = 0; trial < 20_000; trial++) {
      StringBuilder token = new StringBuilder();
      for (int left = random.nextInt(12); left > 0; left--) {
        token.append(
            random.nextInt(8) == 0
                ? (char) random.nextInt(256)
                : likely.charAt(random.nextInt(likely.length())));
      }
      Reply reply = predict("1 " + token);
      String bare = token.toString().replaceAll("\\A[\\t-\\r ]+|[\\t-\\r ]+\\z", "");
      if (bare.matches("[+-]?[0-9]+") && Math.abs(Long.parseLong(bare)) <= 10_000_000) {
        assertEquals(new Reply(0, Long.parseLong(bare) + "\n", ""), reply);
        accepted++;
      } else {
        assertEquals(new Reply(2, "", reply.stderr()), reply);
        assertTrue(
            reply.stderr().matches("error: (a\\[0]|input): expected [ -~]+\n"), reply.stderr());
      }
    }
    assertTrue(accepted > 1000 && accepted < 19_000, "both outcomes should be common");
  }

  private static Reply predict(String stdin) {
    return Run.task("predict-diff", stdin);
  }
}
