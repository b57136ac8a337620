package gamedp.io;

import java.io.IOException;
import java.util.Optional;

/** Where the bytes of one case come from. */
public interface Source {
  /** All the bytes, or nothing if there are more than {@code maxBytes}. */
  Optional<byte[]> readAll(int maxBytes) throws IOException;
}
