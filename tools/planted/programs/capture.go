package main

import (
	"fmt"
	"os"
)

var capturedInputs = openCapture()

func openCapture() *os.File {
	path := os.Getenv("PLANTED_INPUTS")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		panic(err)
	}
	return file
}

// noteInput appends the input, as a line of hex, to the file that PLANTED_INPUTS names.
func noteInput(input []byte) {
	if capturedInputs == nil {
		return
	}
	if _, err := fmt.Fprintf(capturedInputs, "%x\n", input); err != nil {
		panic(err)
	}
}
