package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;

/** One task of the suite: it reads its input to the end, solves it, and formats the answer. */
public interface Task {
  Reply run(Input input) throws BadInput;
}
