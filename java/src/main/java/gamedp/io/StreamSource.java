package gamedp.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** A case that runs to the end of a stream. */
public record StreamSource(InputStream stream) implements Source {
  @Override
  public Optional<byte[]> readAll(int maxBytes) throws IOException {
    byte[] bytes = stream.readNBytes(maxBytes + 1);
    return bytes.length > maxBytes ? Optional.empty() : Optional.of(bytes);
  }
}
