import static conform.Adapter.text;
import static conform.Adapter.utf8;

import com.eclipsesource.json.Json;
import conform.Adapter.Rejection;

class Port {
  static byte[] solve(String task, byte[] input) throws Exception {
    String word = text(input);
    if (word.equals("crash")) throw new IllegalStateException(word);
    if (word.isEmpty()) throw new Rejection("the input is empty");
    return utf8(Json.value(word).asString() + "!");
  }
}
