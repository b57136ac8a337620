import java.util.Locale;
import java.util.Scanner;

/** Changes the locale and a property, and expects to find neither changed. */
class RightDefaults {

  public static void main(String[] args) {
    boolean isFirst =
        System.getProperty("seen") == null && !Locale.getDefault().equals(Locale.ITALY);
    System.out.println(isFirst ? sum(new Scanner(System.in)) : -1);
    System.setProperty("seen", "yes");
    Locale.setDefault(Locale.ITALY);
  }

  static long sum(Scanner in) {
    long total = 0;
    for (int left = in.nextInt(); left > 0; left--) {
      total += in.nextLong();
    }
    return total;
  }
}
