package main

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"gamedp/internal/task"
)

func invoke(stdin io.Reader, args ...string) task.Result {
	var stdout, stderr strings.Builder
	exit := run(args, stdin, &stdout, &stderr)
	return task.Result{Exit: exit, Stdout: stdout.String(), Stderr: stderr.String()}
}

func TestCommandLine(t *testing.T) {
	const usage = "error: usage: gamedp TASK, or gamedp --serve\n"
	for _, c := range []struct {
		args, stdin    string
		exit           int
		stdout, stderr string
	}{
		{"predict-diff", "4\n5 3 7 10\n", 0, "5\n", ""},
		{"predict-diff", "", 2, "", "error: n: expected an integer, found end of input\n"},
		{"", "", 2, "", usage},
		{"predict-diff --serve", "", 2, "", usage},
		{"--serve", "", 0, "conform 1\n", ""},
		{"--serve", "predict-diff 9\n1", 2, "conform 1\n", "error: request: expected 9 bytes, found end of input\n"},
	} {
		want := task.Result{Exit: c.exit, Stdout: c.stdout, Stderr: c.stderr}
		if got := invoke(strings.NewReader(c.stdin), strings.Fields(c.args)...); got != want {
			t.Errorf("gamedp %s: got %#v, want %#v", c.args, got, want)
		}
	}
}

func TestTheTaskIsCheckedBeforeTheInput(t *testing.T) {
	for name, want := range map[string]string{
		"nim":          "error: task: expected a known task, found \"nim\"\n",
		"predict-diff": "error: input: unreadable\n",
	} {
		if got := invoke(iotest.ErrReader(errors.New("unreadable")), name); got.Exit != 2 || got.Stderr != want {
			t.Errorf("%s: got %#v, want %q", name, got, want)
		}
	}
}

func TestClosedStdoutIsOneErrorLine(t *testing.T) {
	reader, closed := io.Pipe()
	reader.Close()
	for _, arg := range []string{"coins-line-1", "--serve"} {
		var stderr strings.Builder
		exit := run([]string{arg}, strings.NewReader("4"), closed, &stderr)
		if want := "error: " + io.ErrClosedPipe.Error() + "\n"; exit != 2 || stderr.String() != want {
			t.Errorf("%s: exit %d, stderr %q", arg, exit, stderr.String())
		}
	}
}
