import java.util.Scanner;

public class Solution {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt();
    long[] a = new long[n];
    for (int i = 0; i < n; i++) {
      a[i] = in.nextLong();
    }
    long[] lead = a.clone();
    for (int i = n - 2; i >= 0; i--) {
      for (int j = i + 1; j < n; j++) {
        lead[j] = Math.max(a[i] - lead[j], a[j] - lead[j - 1]);
      }
    }
    System.out.println(lead[n - 1]);
  }
}
