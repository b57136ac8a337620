package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestOutput(t *testing.T) {
	for args, want := range map[string]string{
		"depth 10":         `^bottom-up ok 503\ntop-down ok 503\n$`,
		"crossover 42 3 5": `^3 \d+\.\d \d+\.\d\n5 \d+\.\d \d+\.\d\n$`,
	} {
		var out strings.Builder
		if err := run(strings.Fields(args), &out); err != nil || !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("%s: got %q, %v", args, out.String(), err)
		}
	}
}

func TestBadArguments(t *testing.T) {
	for _, args := range []string{"", "race", "depth", "depth 0", "depth 5 5", "crossover 42", "crossover x 5", "crossover 42 31"} {
		var out strings.Builder
		if err := run(strings.Fields(args), &out); err == nil || out.Len() > 0 {
			t.Errorf("%q: got %q, %v", args, out.String(), err)
		}
	}
}
