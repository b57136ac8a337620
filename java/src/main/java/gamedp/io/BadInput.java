package gamedp.io;

/** A fault in the input. Its message is {@code FIELD: expected WANTED, found FOUND}. */
public final class BadInput extends Exception {
  private static final long serialVersionUID = 1;
  private static final int SHOWN_BYTES = 32;
  static final String END = "end of input";

  BadInput(String field, String wanted, String found) {
    super(field + ": expected " + wanted + ", found " + found, null, false, false);
  }

  /** Reports a token that the field does not take. Each char of it stands for one byte. */
  public static BadInput unexpected(String field, String wanted, String token) {
    return new BadInput(field, wanted, quote(token));
  }

  /** Reports that the input ended before the field. */
  public static BadInput missing(String field, String wanted) {
    return new BadInput(field, wanted, END);
  }

  private static String quote(String token) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < Math.min(token.length(), SHOWN_BYTES); i++) {
      char c = token.charAt(i);
      if (c < '!' || c > '~' || c == '"' || c == '\\') {
        quoted.append(c < 0x10 ? "\\x0" : "\\x").append(Integer.toHexString(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append(token.length() > SHOWN_BYTES ? "\"..." : "\"").toString();
  }
}
