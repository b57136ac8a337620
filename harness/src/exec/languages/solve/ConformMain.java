/** Starts the adapter on the class that holds solve. It is put in that class's package. */
final class ConformMain extends conform.Adapter {
  @Override
  protected byte[] callSolve(String task, byte[] input) throws Throwable {
    return Port.solve(task, input);
  }

  public static void main(String[] args) throws java.io.IOException {
    new ConformMain().runAdapter(args);
  }
}
