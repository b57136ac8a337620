package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/itchyny/timefmt-go"
)

// solveInput reads an RFC 3339 time, a space and a strftime format, and writes the time that way.
func solveInput(input []byte) ([]byte, error) {
	stamp, format, found := strings.Cut(strings.TrimSpace(string(input)), " ")
	if !found {
		return nil, errors.New("expected a time and a format")
	}
	// Parse would take the name of the zone from the machine.
	moment, err := time.ParseInLocation(time.RFC3339, stamp, time.UTC)
	if err != nil {
		return nil, err
	}
	return fmt.Appendln(nil, timefmt.Format(moment, format)), nil
}
