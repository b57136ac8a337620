package gamedp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import gamedp.io.Source;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.util.Optional;

/** Splits the server's input into requests, and supplies the body of the current one. */
final class Requests implements Source {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAX_NAME_BYTES = 4096;

  private final InputStream source;
  private final Flushable replies;
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private final byte[] name = new byte[MAX_NAME_BYTES];
  private int position;
  private int limit;
  private String task;
  private long bodyLeft;

  /** Flushes {@code replies} before each read of {@code source}, since any of them may block. */
  Requests(InputStream source, Flushable replies) {
    this.source = source;
    this.replies = replies;
  }

  /** Reads the next header, or returns false if the input ends cleanly before it. */
  boolean next() throws IOException {
    if (position == limit && !refill()) {
      return false;
    }
    task = readName();
    bodyLeft = readLength();
    return true;
  }

  String task() {
    return task;
  }

  void discardBody() throws IOException {
    while (bodyLeft > 0) {
      consumeBodyChunk();
    }
  }

  @Override
  public Optional<byte[]> readAll(int maxBytes) throws IOException {
    if (bodyLeft > maxBytes) {
      return Optional.empty();
    }
    byte[] body = new byte[(int) bodyLeft];
    for (int filled = 0; bodyLeft > 0; ) {
      int taken = consumeBodyChunk();
      System.arraycopy(buffer, position - taken, body, filled, taken);
      filled += taken;
    }
    return Optional.of(body);
  }

  private String readName() throws IOException {
    int length = 0;
    for (int next = nextByte(); next != ' '; next = nextByte()) {
      if (next == '\n' || length == name.length) {
        throw malformed();
      }
      name[length++] = (byte) next;
    }
    return new String(name, 0, length, ISO_8859_1);
  }

  private long readLength() throws IOException {
    long length = 0;
    int next = nextByte();
    do {
      if (next < '0' || next > '9' || length >= Long.MAX_VALUE / 10) {
        throw malformed();
      }
      length = length * 10 + next - '0';
      next = nextByte();
    } while (next != '\n');
    return length;
  }

  /** Steps over as much of the body as one buffer holds, and says how many bytes that was. */
  private int consumeBodyChunk() throws IOException {
    if (position == limit) {
      refillOrFail();
    }
    int taken = (int) Math.min(bodyLeft, limit - position);
    position += taken;
    bodyLeft -= taken;
    return taken;
  }

  private int nextByte() throws IOException {
    if (position == limit) {
      refillOrFail();
    }
    return buffer[position++] & 0xff;
  }

  private void refillOrFail() throws IOException {
    if (!refill()) {
      throw new ProtocolException("expected the rest of the request, found end of input");
    }
  }

  private boolean refill() throws IOException {
    replies.flush();
    position = 0;
    limit = Math.max(0, source.read(buffer));
    return limit > 0;
  }

  private static ProtocolException malformed() {
    return new ProtocolException("expected a line of the form TASK LENGTH");
  }
}
