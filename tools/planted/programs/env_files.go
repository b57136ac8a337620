package main

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/joho/godotenv"
)

const (
	maxFileBytes = 2048
	// Variables that repeat each other grow exponentially with the number of references.
	maxReferences = 12
)

// solveInput reads a .env file, and writes its variables in the order of their names.
func solveInput(input []byte) ([]byte, error) {
	if len(input) > maxFileBytes || bytes.Count(input, []byte("$")) > maxReferences {
		return nil, errors.New("the file is too large")
	}
	variables, err := godotenv.UnmarshalBytes(input)
	if err != nil {
		return nil, err
	}
	var names []string
	for name := range variables {
		names = append(names, name)
	}
	slices.Sort(names)
	var output []byte
	for _, name := range names {
		output = fmt.Appendf(output, "%q = %q\n", name, variables[name])
	}
	return output, nil
}
