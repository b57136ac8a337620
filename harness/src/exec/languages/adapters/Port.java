import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/**
 * A program for conform. Build it with {@code javac Port.java}, and run it as {@code java Port
 * [TASK]}, with one input on stdin.
 */
public final class Port extends Adapter {
  /**
   * Returns the output for one input, or throws a Rejection to reject the input.
   *
   * <p>Call text(input) to read the input as UTF-8, and utf8(string) to make the output from text.
   * One process may answer many inputs, so keep no state between calls.
   *
   * <p>This example run-length encodes each line, whatever the task.
   */
  static byte[] solve(String task, byte[] input) throws Exception {
    StringBuilder output = new StringBuilder();
    for (int start = 0, end = 0; start < input.length; start = end) {
      byte letter = input[end++];
      if (letter == '\n') {
        output.append('\n');
        continue;
      }
      if (letter < 'a' || letter > 'z') {
        throw new Rejection("expected only the letters a to z");
      }
      while (end < input.length && input[end] == letter) {
        end++;
      }
      output.append(end - start).append((char) letter);
      if (end == input.length) {
        output.append('\n');
      }
    }
    return utf8(output.toString());
  }

  // ---- The conform adapter starts here. Nothing below this line needs editing. ----
  //
  // It calls solve once, or for each request under --serve. Anything thrown but a Rejection is a
  // crash, a stack overflow too: exit code 1, with the trace. What is printed to System.out goes to
  // stderr. Java cannot divert descriptor 1 itself, so native code and child processes must not
  // write to it.

  private Port() {}

  @Override
  protected byte[] callSolve(String task, byte[] input) throws Exception {
    return solve(task, input);
  }

  public static void main(String[] args) throws IOException {
    new Port().runAdapter(args);
  }
}

abstract class Adapter {
  // A superclass is initialized first, so this also covers the static initializers of Port.
  static {
    System.setOut(System.err);
  }

  protected abstract byte[] callSolve(String task, byte[] input) throws Throwable;

  /** Rejects the input: exit code 2, with "error: MESSAGE" on stderr. */
  public static final class Rejection extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Rejection(String message) {
      super(message, null, false, false);
    }
  }

  /** Decodes the input, and rejects it if it is not UTF-8. */
  public static String text(byte[] input) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(input)).toString();
    } catch (CharacterCodingException e) {
      throw new Rejection("the input is not UTF-8");
    }
  }

  /** Encodes text. Half a surrogate pair is an error, where getBytes would write a "?". */
  public static byte[] utf8(String text) throws CharacterCodingException {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        ByteBuffer checked = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text));
        return Arrays.copyOf(checked.array(), checked.limit());
      }
    }
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private record Answer(int code, byte[] stdout, byte[] stderr) {
    static Answer failure(int code, String message) {
      return new Answer(code, new byte[0], message.getBytes(StandardCharsets.UTF_8));
    }
  }

  private Answer answer(String task, byte[] input) {
    try {
      byte[] output = Objects.requireNonNull(callSolve(task, input), "solve returned null");
      return new Answer(0, output, new byte[0]);
    } catch (Rejection rejection) {
      return Answer.failure(2, "error: " + rejection.getMessage() + "\n");
    } catch (Throwable crash) {
      StringWriter trace = new StringWriter();
      crash.printStackTrace(new PrintWriter(trace));
      return Answer.failure(1, trace.toString());
    }
  }

  /** Returns the real stdin, and leaves an empty one for solve and its children. */
  private static InputStream takeStdin() throws IOException {
    InputStream stdin = new FileInputStream(FileDescriptor.in);
    try {
      InputStream reopened = new FileInputStream("/dev/stdin");
      // Java puts /dev/null in the place of a standard stream that is closed.
      stdin.close();
      return reopened;
    } catch (IOException cannotReopen) {
      return stdin;
    }
  }

  private void serve(OutputStream replies) throws IOException {
    // This stream sends the buffered replies before each read, since a read may wait.
    InputStream flushingStdin =
        new FilterInputStream(takeStdin()) {
          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            replies.flush();
            return super.read(buffer, offset, length);
          }
        };
    InputStream requests = new BufferedInputStream(flushingStdin, 1 << 16);
    replies.write(utf8("conform 1\n"));
    long flushed = System.nanoTime();
    for (String task; (task = readTask(requests)) != null; ) {
      Answer answer = answer(task, readInput(requests));
      StringBuilder header = new StringBuilder().append(answer.code).append(' ');
      header.append(answer.stdout.length).append(' ').append(answer.stderr.length).append('\n');
      replies.write(header.toString().getBytes(StandardCharsets.ISO_8859_1));
      replies.write(answer.code == 0 ? answer.stdout : answer.stderr);
      // Slow cases must not hold back the replies before them.
      if (System.nanoTime() - flushed > 50_000_000) {
        replies.flush();
        flushed = System.nanoTime();
      }
    }
  }

  /** Reads a task's name and the space after it. Returns null at the end of the input. */
  private static String readTask(InputStream requests) throws IOException {
    byte[] name = new byte[32];
    int length = 0;
    for (int next; (next = requests.read()) != ' '; name[length++] = (byte) next) {
      if (next < 0) {
        return null;
      }
      if (length == name.length) {
        name = Arrays.copyOf(name, 2 * length);
      }
    }
    return new String(name, 0, length, StandardCharsets.UTF_8);
  }

  /** Reads a length, a newline, and then that many bytes. */
  private static byte[] readInput(InputStream requests) throws IOException {
    int length = 0;
    int next;
    while ((next = requests.read()) >= '0' && next <= '9') {
      length = 10 * length + next - '0';
    }
    byte[] input = new byte[length];
    if (next != '\n' || requests.readNBytes(input, 0, length) < length) {
      throw new IOException("a request is malformed or cut short");
    }
    return input;
  }

  /** Ends the process, even if solve left a thread running. */
  protected final void runAdapter(String[] args) throws IOException {
    String task = args.length > 0 ? args[args.length - 1] : "";
    OutputStream realStdout = new FileOutputStream(FileDescriptor.out);
    if (task.equals("--serve")) {
      serve(new BufferedOutputStream(realStdout, 1 << 16));
      System.exit(0);
    }
    Answer answer = answer(task, System.in.readAllBytes());
    realStdout.write(answer.stdout);
    System.err.write(answer.stderr);
    System.exit(answer.code);
  }
}
