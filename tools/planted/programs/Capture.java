import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Appends each input, as a line of hex, to the file that PLANTED_INPUTS names. */
final class Capture {
  private static final String PATH = System.getenv("PLANTED_INPUTS");
  private static FileOutputStream file;

  private Capture() {}

  static void note(byte[] input) throws IOException {
    if (PATH == null) {
      return;
    }
    if (file == null) {
      file = new FileOutputStream(PATH, true);
    }
    file.write((HexFormat.of().formatHex(input) + "\n").getBytes(StandardCharsets.US_ASCII));
  }
}
