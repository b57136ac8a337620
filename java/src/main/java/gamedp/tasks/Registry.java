package gamedp.tasks;

import gamedp.io.BadInput;

/** The tasks by name. A switch, unlike a map, loads only the class that is asked for. */
public final class Registry {
  private Registry() {}

  public static Task find(String name) throws BadInput {
    return switch (name) {
      case "predict-diff" -> new PredictDiff();
      default -> throw BadInput.unexpected("task", "a known task", name);
    };
  }
}
