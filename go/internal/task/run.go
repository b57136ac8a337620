package task

import (
	"errors"

	"gamedp/internal/input"
)

// A task whose own check failed returns errCheckFailed along with its output.
var errCheckFailed = errors.New("the task's check failed")

// A Result is all that one case prints, and its exit code.
type Result struct {
	Exit           int
	Stdout, Stderr string
}

// Failure returns the Result that reports err.
func Failure(err error) Result {
	return Result{Exit: 2, Stderr: "error: " + err.Error() + "\n"}
}

// Run answers one case. It calls load for the input once the task is known to exist.
func Run(name string, load func() ([]byte, error)) Result {
	run, known := registry[name]
	if !known {
		return Failure(input.Unexpected("task", "a known task", []byte(name)))
	}
	data, err := load()
	if err != nil {
		return Failure(err)
	}
	stdout, err := run(input.NewReader(data))
	switch {
	case err == nil:
		return Result{Stdout: stdout}
	case errors.Is(err, errCheckFailed):
		return Result{Exit: 1, Stdout: stdout}
	}
	return Failure(err)
}
