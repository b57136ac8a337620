import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;

/** Prints digits that are not ASCII, because of the locale that it sets. */
class WrongLocale {

  public static void main(String[] args) throws IOException {
    Locale.setDefault(Locale.forLanguageTag("th-TH-u-nu-thai"));
    long total =
        Arrays.stream(new String(System.in.readAllBytes()).trim().split("\\s+"))
            .skip(1)
            .mapToLong(Long::parseLong)
            .sum();
    System.out.printf("%d%n", total);
  }
}
