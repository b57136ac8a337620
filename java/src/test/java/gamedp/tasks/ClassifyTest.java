package gamedp.tasks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import gamedp.Run;
import gamedp.io.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClassifyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          win-loss | index       | yes | yes | yes | GRUNDY      | each of O(n) states. XOR applies
          win-loss | interval    | yes | yes | no  | GRUNDY      | each of O(n^2) states. XOR applies
          win-loss | tree        | yes | yes | yes | GREEDY_OK   | O(n) or less.
          score    | visited-set | no  | no  | yes | GREEDY_OK   | O(n) or less.
          win-loss | visited-set | yes | yes | no  | INTRACTABLE | states is exponential.
          win-loss | tree        | yes | yes | no  | MINIMAX     | exponential in its depth.
          score    | tree        | no  | no  | no  | MINIMAX     | exponential in its depth.
          score    | index       | yes | yes | no  | GAME_DP     | lead over O(n) states.
          win-loss | index       | no  | yes | no  | GAME_DP     | boolean DP over O(n) states.
          win-loss | interval    | yes | no  | no  | GAME_DP     | boolean DP over O(n^2) states.
          """)
  void theFirstRuleThatFitsDecides(
      String outcome,
      String state,
      String impartial,
      String sum,
      String closed,
      String label,
      String reason) {
    String traits =
        "closed-form=%s state=%s sum-of-games=%s outcome=%s impartial=%s"
            .formatted(closed, state, sum, outcome, impartial);
    String[] lines = Run.task("classify", traits).stdout().split("\n");
    assertEquals(label, lines[0]);
    assertTrue(lines[1].contains(reason), lines[1]);
    assertEquals(outcome.equals("score"), lines[1].contains("XOR does not apply"));
  }

  @Test
  void letterCaseIsFreeAndOptionsDefaultToNo() {
    String answer =
        "GAME_DP\nTabulate the mover's lead over O(n^2) states. XOR does not apply,"
            + " because Grundy numbers tell who moves last, not who scores more.\n";
    assertEquals(new Reply(0, answer, ""), Run.task("classify", "STATE=Interval\nOutcome=SCORE"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          state=tree Score       | trait[1]  | key=value                            | "Score"
          state=tree STATE=bogus | trait[1]  | a new key                            | "STATE"
          Impartial=Yes=no       | impartial | yes or no                            | "Yes=no"
          state=                 | state     | index, interval, tree or visited-set | ""
          ''                     | outcome   | score or win-loss                    | end of input
          outcome=score          | state     | index, interval, tree or visited-set | end of input
          """)
  void rejects(String traits, String field, String wanted, String found) {
    Run.assertRejected(
        field + ": expected " + wanted + ", found " + found, Run.task("classify", traits));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "Colour"})
  void rejectsAnUnknownKey(String key) {
    String keys = "outcome, state, impartial, sum-of-games or closed-form";
    Run.assertRejected(
        "trait[0]: expected " + keys + ", found \"" + key + "\"",
        Run.task("classify", key + "=yes"));
  }
}
