package gamedp.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.Optional;

/** Reads the tokens of one case in order, and rejects the case at its first fault. */
public final class Input {
  public static final int MAX_BYTES = 64 << 20;

  private static final byte[] UTF_8_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};
  private static final byte[] UTF_16LE_MARK = {(byte) 0xff, (byte) 0xfe};
  private static final byte[] UTF_16BE_MARK = {(byte) 0xfe, (byte) 0xff};
  private static final int NO_INDEX = -1;
  private static final String INTEGER = "an integer";

  private final byte[] bytes;
  private int tokenStart;
  private int position;

  private Input(byte[] bytes, int position) {
    this.bytes = bytes;
    this.position = position;
  }

  public static Input read(Source source) throws IOException, BadInput {
    Optional<byte[]> all = source.readAll(MAX_BYTES);
    if (all.isEmpty()) {
      throw new BadInput("input", "at most " + MAX_BYTES + " bytes", "more");
    }
    byte[] bytes = all.get();
    if (startsWith(bytes, UTF_16LE_MARK) || startsWith(bytes, UTF_16BE_MARK)) {
      throw new BadInput("input", "UTF-8 text", "UTF-16");
    }
    return new Input(bytes, startsWith(bytes, UTF_8_MARK) ? UTF_8_MARK.length : 0);
  }

  /** Moves to the next token, if there is one. */
  public boolean advance() {
    int at = position;
    while (at < bytes.length && isSeparator(bytes[at])) {
      at++;
    }
    tokenStart = at;
    while (at < bytes.length && !isSeparator(bytes[at])) {
      at++;
    }
    position = at;
    return at > tokenStart;
  }

  /** Returns the token last read. Each char of it stands for one byte. */
  public String token() {
    return new String(bytes, tokenStart, position - tokenStart, ISO_8859_1);
  }

  /** Reads an integer whose range fits an {@code int}. */
  public int count(String name, Range range) throws BadInput {
    return Math.toIntExact(integer(name, range));
  }

  public long integer(String name, Range range) throws BadInput {
    return element(name, NO_INDEX, range);
  }

  /** Reads the integer that errors call {@code name[index]}. */
  public long element(String name, int index, Range range) throws BadInput {
    if (!advance()) {
      throw BadInput.missing(field(name, index), INTEGER);
    }
    boolean negative = bytes[tokenStart] == '-';
    boolean signed = negative || bytes[tokenStart] == '+';
    int at = signed && position - tokenStart > 1 ? tokenStart + 1 : tokenStart;
    long magnitude = 0;
    boolean overflow = false;
    for (; at < position; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        throw BadInput.unexpected(field(name, index), INTEGER, token());
      }
      overflow |= magnitude > Long.MAX_VALUE / 10;
      magnitude = magnitude * 10 + digit;
      overflow |= magnitude < 0;
    }
    long value = negative ? -magnitude : magnitude;
    if (overflow || value < range.low() || value > range.high()) {
      String wanted = INTEGER + " from " + range.low() + " to " + range.high();
      throw BadInput.unexpected(field(name, index), wanted, token());
    }
    return value;
  }

  public long[] row(String name, int length, Range values) throws BadInput {
    long[] row = new long[length];
    for (int i = 0; i < length; i++) {
      row[i] = element(name, i, values);
    }
    return row;
  }

  /** Reads an input that is {@code n}, a row {@code a} of n values, and nothing more. */
  public long[] rowToEnd(Range lengths, Range values) throws BadInput {
    long[] row = row("a", count("n", lengths), values);
    end();
    return row;
  }

  public void end() throws BadInput {
    if (advance()) {
      throw BadInput.unexpected("input", BadInput.END, token());
    }
  }

  /** Returns the name that errors give an element, such as {@code a[2]}. */
  public static String field(String name, int index) {
    return index == NO_INDEX ? name : name + "[" + index + "]";
  }

  private static boolean isSeparator(byte b) {
    return b == ' ' || (b >= '\t' && b <= '\r');
  }

  private static boolean startsWith(byte[] bytes, byte[] mark) {
    for (int i = 0; i < mark.length; i++) {
      if (i == bytes.length || bytes[i] != mark[i]) {
        return false;
      }
    }
    return true;
  }
}
