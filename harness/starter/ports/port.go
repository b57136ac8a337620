package main

import (
	"bytes"
	"errors"
	"strconv"
)

// solve returns the output for one input, or an error to reject the input.
//
// Call text(input) to read the input as UTF-8. One process may answer many inputs, so keep no state
// between calls.
//
// This example run-length encodes each line, whatever the task.
func solve(task string, input []byte) ([]byte, error) {
	var output []byte
	for len(input) > 0 {
		var line []byte
		line, input, _ = bytes.Cut(input, []byte("\n"))
		for start, end := 0, 0; start < len(line); start = end {
			letter := line[start]
			if letter < 'a' || letter > 'z' {
				return nil, errors.New("expected only the letters a to z")
			}
			for end < len(line) && line[end] == letter {
				end++
			}
			output = append(strconv.AppendInt(output, int64(end-start), 10), letter)
		}
		output = append(output, '\n')
	}
	return output, nil
}
