package main

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/relvacode/iso8601"
)

const maxTimestampBytes = 256

// solveInput reads an ISO 8601 date or timestamp, and writes it in its own zone and in UTC.
func solveInput(input []byte) ([]byte, error) {
	if len(input) > maxTimestampBytes {
		return nil, errors.New("the timestamp is too long")
	}
	moment, err := iso8601.Parse(bytes.TrimSpace(input))
	if err != nil {
		return nil, err
	}
	return fmt.Appendln(nil, moment.Format(time.RFC3339Nano), "or", moment.UTC().Format(time.RFC3339Nano)), nil
}
