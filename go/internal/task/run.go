package task

import "gamedp/internal/input"

// A Result is all that one case prints, and its exit code.
type Result struct {
	Exit           int
	Stdout, Stderr string
}

// Failure is the Result that reports err.
func Failure(err error) Result {
	return Result{Exit: 2, Stderr: "error: " + err.Error() + "\n"}
}

// Run answers one case. It calls load for the input once the task is known to exist.
func Run(name string, load func() ([]byte, error)) Result {
	run, known := registry[name]
	if !known {
		return Failure(input.Fault{Field: "task", Wanted: "a known task", Found: input.Quote([]byte(name))})
	}
	data, err := load()
	if err != nil {
		return Failure(err)
	}
	stdout, err := run(input.NewReader(data))
	if err != nil {
		return Failure(err)
	}
	return Result{Stdout: stdout}
}
