// Gamedp solves the game-DP tasks. It answers one case from stdin, or many with --serve.
package main

import (
	"errors"
	"io"
	"os"
	"runtime/debug"

	"gamedp/internal/input"
	"gamedp/internal/serve"
	"gamedp/internal/task"
)

var errUsage = errors.New("usage: gamedp TASK, or gamedp --serve")

// collectAtBytes is how much memory the process may hold before garbage is collected.
const collectAtBytes = 48 << 20

func main() {
	// Almost no memory stays in use between cases. With its default settings, the collector
	// would therefore run after nearly every table, and release pages that the next case needs.
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(collectAtBytes)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run is the whole program, and returns its exit code.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var result task.Result
	switch {
	case len(args) != 1:
		result = task.Failure(errUsage)
	case args[0] == "--serve":
		if err := serve.Loop(stdin, stdout); err != nil {
			result = task.Failure(err)
		}
	default:
		result = task.Run(args[0], func() ([]byte, error) { return input.ReadAll(stdin) })
	}
	if result.Stdout != "" {
		if _, err := io.WriteString(stdout, result.Stdout); err != nil {
			result = task.Failure(err)
		}
	}
	if result.Stderr != "" {
		io.WriteString(stderr, result.Stderr) // A failure here has nowhere to be reported.
	}
	return result.Exit
}
