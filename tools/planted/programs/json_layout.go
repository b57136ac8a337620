package main

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/tidwall/pretty"
)

const (
	maxLayoutBytes = 2048
	// The indentation grows with the square of the depth.
	maxContainers = 100
)

// solveInput reads a JSON document, and lays it out in 32 columns with its keys sorted.
func solveInput(input []byte) ([]byte, error) {
	containers := bytes.Count(input, []byte("[")) + bytes.Count(input, []byte("{"))
	if len(input) > maxLayoutBytes || containers > maxContainers {
		return nil, errors.New("the document is too large")
	}
	// The library assumes that its input is valid.
	if !json.Valid(input) {
		return nil, errors.New("the document is not JSON")
	}
	options := pretty.Options{Width: 32, Indent: "  ", SortKeys: true}
	return pretty.PrettyOptions(input, &options), nil
}
