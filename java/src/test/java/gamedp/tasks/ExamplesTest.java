package gamedp.tasks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import gamedp.Run;
import gamedp.io.Reply;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExamplesTest {
  /** A slash stands for a line break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          predict-diff  | 4/5 3 7 10               | 5
          predict-diff  | 4/1 5 233 7              | 222
          winner-scores | 4/5 3 7 10               | 1 15 10
          stone-game-3  | 4/1 2 3 7                | Bob
          stone-game-3  | 4/1 2 3 -9               | Alice
          stone-game-3  | 4/1 2 3 6                | Tie
          first-can-win | 3/1 5 2                  | false
          first-can-win | 4/1 5 233 7              | true
          first-can-win | 2/7 7                    | true
          first-move    | 4/1 5 233 7              | left
          max-collect   | 4/8 15 3 7               | 22
          max-collect   | 4/5 3 7 10               | 15
          stone-game-2  | 5/2 7 9 4 4              | 10
          stone-game-2  | 6/1 2 3 4 5 100          | 104
          divisor-game  | 2                        | true
          divisor-game  | 3                        | false
          move-sequence | 4/5 3 7 10               | RRLL/15 10
          move-sequence | 3/-1 -4 -2               | LRL/-5 -2
          rolling-diff  | 4/5 3 7 10               | 5
          end-bonus     | 4 6/5 3 7 10             | 15 16
          end-bonus     | 3 10/1 5 2               | 13 5
          stone-game-k  | 2 2/1 -5                 | Alice
          range-queries | 4/5 3 7 10/3/0 3/1 2/2 2 | 5/4/7
          crossover     | 42 2/5 10                | 5 320 31 15/10 503 1023 55
          memo-vs-table | 4/1 5 233 7              | top-down 222/bottom-up 222
          coins-line-1  | 0                        | false
          coins-line-1  | 3                        | false
          coins-line-1  | 4                        | true
          coins-line-2  | 3/1 2 2                  | true
          coins-line-2  | 3/1 2 4                  | false
          coins-line-3  | 3/3 2 2                  | true
          coins-line-3  | 3/1 2 4                  | true
          coins-line-3  | 3/1 20 4                 | false
          coins-line-3  | 2/7 7                    | false
          linear-diff   | 4/5 3 7 10               | 5
          """)
  void answers(String task, String stdin, String stdout) {
    assertEquals(
        new Reply(0, stdout.replace('/', '\n') + "\n", ""),
        Run.task(task, stdin.replace('/', '\n')));
    Run.assertRejected(
        "input: expected end of input, found \"9\"",
        Run.task(task, stdin.replace('/', ' ') + " 9"));
  }
}
