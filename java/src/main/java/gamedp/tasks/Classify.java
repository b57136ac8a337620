package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import gamedp.io.Reply;

/**
 * Names the method that suits a game, and says why.
 *
 * <p>State: the game's {@link Traits}.
 *
 * <p>Rule: there is no recurrence. The first of five rules that fits gives the label.
 *
 * <p>Cost: O(1).
 */
final class Classify implements Task {
  private static final String NO_XOR =
      " XOR does not apply, because Grundy numbers tell who moves last, not who scores more.";

  enum Label {
    GRUNDY,
    GREEDY_OK,
    INTRACTABLE,
    MINIMAX,
    GAME_DP
  }

  @Override
  public Reply run(Input input) throws BadInput {
    Traits game = Traits.read(input);
    Label label = label(game);
    return Reply.success(label + "\n" + reason(label, game) + (game.scored() ? NO_XOR : "") + "\n");
  }

  static Label label(Traits game) {
    boolean tabular = game.state() == Traits.State.INDEX || game.state() == Traits.State.INTERVAL;
    if (!game.scored() && game.impartial() && game.sumOfGames() && tabular) {
      return Label.GRUNDY;
    }
    if (game.closedForm()) {
      return Label.GREEDY_OK;
    }
    return switch (game.state()) {
      case VISITED_SET -> Label.INTRACTABLE;
      case TREE -> Label.MINIMAX;
      case INDEX, INTERVAL -> Label.GAME_DP;
    };
  }

  private static String reason(Label label, Traits game) {
    String states = game.state() == Traits.State.INDEX ? "O(n) states." : "O(n^2) states.";
    return switch (label) {
      case GRUNDY ->
          "An impartial win-loss sum of games needs one Grundy number for each of "
              + states
              + " XOR applies, because a move changes one part and the last move wins.";
      case GREEDY_OK -> "A proven closed form needs no search, so the cost is O(n) or less.";
      case INTRACTABLE ->
          "The state must hold the visited set, so the number of states is exponential.";
      case MINIMAX ->
          "A tree of positions has no small table, so search it with pruning,"
              + " at a cost exponential in its depth.";
      case GAME_DP ->
          game.scored()
              ? "Tabulate the mover's lead over " + states
              : "Tabulate whether the mover wins, a boolean DP over " + states;
    };
  }
}
