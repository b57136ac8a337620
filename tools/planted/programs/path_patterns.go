package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar"
)

// The library backtracks at each star and each alternative, so both are limited.
const (
	maxPatternBytes = 64
	maxPathBytes    = 32
	maxChoices      = 5
)

// solveInput reads a glob pattern and a path, one on each line, and writes whether they match.
func solveInput(input []byte) ([]byte, error) {
	pattern, path, found := strings.Cut(strings.TrimSuffix(string(input), "\n"), "\n")
	if !found {
		return nil, errors.New("the input needs a pattern and a path")
	}
	if len(pattern) > maxPatternBytes || len(path) > maxPathBytes {
		return nil, errors.New("the pattern or the path is too long")
	}
	if strings.Count(pattern, "*")+strings.Count(pattern, ",") > maxChoices {
		return nil, errors.New("the pattern has too many stars and alternatives")
	}
	matched, err := doublestar.Match(pattern, path)
	if err != nil {
		return nil, err
	}
	return fmt.Appendln(nil, matched), nil
}
