/** Has no class and reads through java.lang.IO, so it compiles only from Java 25 on. */
void main() {
  IO.readln();
  IO.println(new Scanner(IO.readln()).tokens().mapToLong(Long::parseLong).sum());
}
