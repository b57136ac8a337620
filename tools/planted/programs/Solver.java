import com.eclipsesource.json.Json;
import com.eclipsesource.json.ParseException;
import java.nio.charset.StandardCharsets;

/** Reads a JSON value, and writes it again without spaces. */
final class Solver {
  private Solver() {}

  static byte[] solve(byte[] input) {
    try {
      return (Json.parse(Adapter.text(input)) + "\n").getBytes(StandardCharsets.UTF_8);
    } catch (ParseException error) {
      throw new Adapter.Rejection(error.getMessage());
    }
  }
}
