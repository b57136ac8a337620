import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Serves an ordinary Java program: {@code java Warm CLASSES MAIN_CLASS [--with-task] --serve}.
 *
 * <p>The JVM starts once, and each case runs in a new class loader. This class speaks the protocol.
 * Whenever a case might end otherwise than in a fresh process, the server exits without replying.
 */
final class Warm {
  private static final PrintStream STDERR = System.err;

  private Warm() {}

  public static void main(String[] args) {
    try {
      System.setProperty("java.class.path", args[0]);
      serve(new WarmProgram(args[0], args[1]), List.of(args).contains("--with-task"));
    } catch (Exception | Error e) {
      throw decline(e.toString());
    }
    Runtime.getRuntime().halt(0);
  }

  /** Ends the server, so that the harness uses fresh processes. It never returns. */
  static Error decline(String reason) {
    try {
      STDERR.println("no warm start: " + reason);
    } finally {
      Runtime.getRuntime().halt(3);
    }
    return new AssertionError(reason);
  }

  private static void serve(WarmProgram program, boolean withTask)
      throws IOException, InterruptedException {
    InputStream requests = new BufferedInputStream(new FileInputStream(FileDescriptor.in), 1 << 16);
    OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    replies.write("conform 1\n".getBytes(StandardCharsets.US_ASCII));
    replies.flush();
    for (String header = readLine(requests); header != null; header = readLine(requests)) {
      int space = header.indexOf(' ');
      int length = Integer.parseInt(header.substring(space + 1));
      byte[] input = requests.readNBytes(length);
      if (input.length < length) {
        throw decline("a request is cut short");
      }
      WarmCase run = new WarmCase(input);
      int code =
          run.run(program, withTask ? new String[] {header.substring(0, space)} : new String[0]);
      StringBuilder reply = new StringBuilder().append(code & 0xff);
      reply.append(' ').append(run.stdout.bytes.size());
      reply.append(' ').append(run.stderr.bytes.size()).append('\n');
      replies.write(reply.toString().getBytes(StandardCharsets.US_ASCII));
      run.stdout.bytes.writeTo(replies);
      run.stderr.bytes.writeTo(replies);
      replies.flush();
    }
  }

  /** Returns the next line, or null at the end of the input. */
  private static String readLine(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        return null;
      }
      line.write(next);
    }
    return line.toString(StandardCharsets.UTF_8);
  }
}
