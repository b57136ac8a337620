package gamedp;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;
import gamedp.io.Source;
import gamedp.tasks.Registry;
import gamedp.tasks.Task;
import java.io.IOException;

/** Answers one case, for a one-shot run and for the server alike. */
final class Dispatcher {
  private Dispatcher() {}

  /** Each char of the name stands for one byte. A rejected case may leave {@code stdin} unread. */
  static Reply answer(String taskName, Source stdin) throws IOException {
    try {
      Task task = Registry.find(taskName);
      return task.run(Input.read(stdin));
    } catch (BadInput e) {
      return Reply.rejection(e.getMessage());
    }
  }
}
