package gamedp.tasks;

import gamedp.io.BadInput;
import gamedp.io.Input;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What is known about a game, read from {@code key=value} tokens in any order and letter case. */
record Traits(
    boolean scored, State state, boolean impartial, boolean sumOfGames, boolean closedForm) {
  /** What a position must remember, in the order of the {@code state} key's values. */
  enum State {
    INDEX,
    INTERVAL,
    TREE,
    VISITED_SET
  }

  private enum Key {
    OUTCOME("outcome", "score", "win-loss"),
    STATE("state", "index", "interval", "tree", "visited-set"),
    IMPARTIAL("impartial", "yes", "no"),
    SUM_OF_GAMES("sum-of-games", "yes", "no"),
    CLOSED_FORM("closed-form", "yes", "no");

    private final String word;
    private final List<String> choices;

    Key(String word, String... choices) {
      this.word = word;
      this.choices = List.of(choices);
    }
  }

  static Traits read(Input input) throws BadInput {
    List<String> keyWords = new ArrayList<>();
    for (Key key : Key.values()) {
      keyWords.add(key.word);
    }
    Map<Key, String> given = new EnumMap<>(Key.class);
    while (input.advance()) {
      String field = Input.field("trait", given.size());
      String token = input.token();
      int equals = token.indexOf('=');
      if (equals < 0) {
        throw BadInput.unexpected(field, "key=value", token);
      }
      String keyWord = token.substring(0, equals);
      Key key = Key.values()[indexOfChoice(field, keyWords, keyWord)];
      if (given.containsKey(key)) {
        throw BadInput.unexpected(field, "a new key", keyWord);
      }
      given.put(
          key, key.choices.get(indexOfChoice(key.word, key.choices, token.substring(equals + 1))));
    }
    return new Traits(
        required(given, Key.OUTCOME).equals("score"),
        State.values()[Key.STATE.choices.indexOf(required(given, Key.STATE))],
        "yes".equals(given.get(Key.IMPARTIAL)),
        "yes".equals(given.get(Key.SUM_OF_GAMES)),
        "yes".equals(given.get(Key.CLOSED_FORM)));
  }

  private static String required(Map<Key, String> given, Key key) throws BadInput {
    if (!given.containsKey(key)) {
      throw BadInput.missing(key.word, anyOf(key.choices));
    }
    return given.get(key);
  }

  /**
   * Finds the word among the choices, in any letter case. That matches only ASCII words, since no
   * char from 80 to FF is another case of an ASCII letter.
   */
  private static int indexOfChoice(String field, List<String> choices, String word)
      throws BadInput {
    for (int i = 0; i < choices.size(); i++) {
      if (choices.get(i).equalsIgnoreCase(word)) {
        return i;
      }
    }
    throw BadInput.unexpected(field, anyOf(choices), word);
  }

  private static String anyOf(List<String> choices) {
    int last = choices.size() - 1;
    return String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
  }
}
