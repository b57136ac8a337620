import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;

/** Uses a buffered reader, a lambda and string concatenation. */
class RightStreams {

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    in.readLine();
    long total =
        Arrays.stream(in.readLine().split(" "))
            .filter(word -> !word.isEmpty())
            .mapToLong(Long::parseLong)
            .sum();
    System.out.print(total + "\n");
  }
}
