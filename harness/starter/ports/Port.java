import static conform.Adapter.utf8;

import conform.Adapter.Rejection;

final class Port {
  /**
   * Returns the output for one input, or throws a Rejection to reject the input.
   *
   * <p>Call conform.Adapter.text(input) to read the input as UTF-8, and utf8(string) to make the
   * output from text. One process may answer many inputs, so keep no state between calls.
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
}
