package gamedp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gamedp.io.Reply;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;

/**
 * Answers many cases from one process.
 *
 * <pre>
 * greeting: conform 1 LF
 * request:  TASK SPACE stdin-length LF, then the stdin bytes
 * reply:    EXIT SPACE stdout-length SPACE stderr-length LF, then the stdout and stderr bytes
 * </pre>
 */
final class Server {
  private static final int BUFFER_BYTES = 1 << 16;

  private Server() {}

  /** Serves until the input ends or breaks the protocol, and returns how the process should end. */
  static Reply serve(InputStream stdin, OutputStream stdout) throws IOException {
    OutputStream replies = new BufferedOutputStream(stdout, BUFFER_BYTES);
    Requests requests = new Requests(stdin, replies);
    try {
      replies.write("conform 1\n".getBytes(ISO_8859_1));
      while (requests.next()) {
        answer(requests, replies);
      }
      return Reply.success("");
    } catch (ProtocolException e) {
      return Reply.rejection("request: " + e.getMessage());
    } finally {
      replies.flush();
    }
  }

  private static void answer(Requests request, OutputStream replies) throws IOException {
    Reply reply = Dispatcher.answer(request.task(), request);
    request.discardBody();
    String out = reply.stdout();
    String err = reply.stderr();
    String frame = reply.exitCode() + " " + out.length() + " " + err.length() + "\n" + out + err;
    replies.write(frame.getBytes(ISO_8859_1));
  }
}
