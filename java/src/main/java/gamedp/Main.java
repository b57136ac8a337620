package gamedp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import gamedp.io.Reply;
import gamedp.io.StreamSource;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** The command line: {@code gamedp TASK} answers one case, and {@code gamedp --serve} many. */
public final class Main {
  private static final int IO_FAILURE = 1;

  private Main() {}

  public static void main(String[] args) {
    // System.out would swallow a failed write.
    int exitCode = run(args, System.in, new FileOutputStream(FileDescriptor.out), System.err);
    // Everything is written, and on newer JDKs System.exit would first set up logging.
    Runtime.getRuntime().halt(exitCode);
  }

  static int run(String[] args, InputStream stdin, OutputStream stdout, PrintStream stderr) {
    try {
      Reply reply = respond(args, stdin, stdout);
      stdout.write(reply.stdout().getBytes(ISO_8859_1));
      stderr.print(reply.stderr());
      return reply.exitCode();
    } catch (IOException e) {
      stderr.print("error: i/o: " + e.getMessage() + "\n");
      return IO_FAILURE;
    }
  }

  private static Reply respond(String[] args, InputStream stdin, OutputStream stdout)
      throws IOException {
    if (args.length != 1) {
      return Reply.rejection("usage: gamedp TASK, or gamedp --serve");
    }
    if (args[0].equals("--serve")) {
      return Server.serve(stdin, stdout);
    }
    String nameBytes = new String(args[0].getBytes(UTF_8), ISO_8859_1);
    return Dispatcher.answer(nameBytes, new StreamSource(stdin));
  }
}
