package gamedp.io;

/** The exit code and the output of one case. Both texts are ASCII, so their lengths count bytes. */
public record Reply(int exitCode, String stdout, String stderr) {
  public static Reply success(String stdout) {
    return new Reply(0, stdout, "");
  }

  /** Returns a success whose output is one line, with the fields one space apart. */
  public static Reply line(Object first, Object... others) {
    StringBuilder line = new StringBuilder().append(first);
    for (Object field : others) {
      line.append(' ').append(field);
    }
    return success(line.append('\n').toString());
  }

  public static Reply rejection(String message) {
    return new Reply(2, "", "error: " + message + "\n");
  }
}
