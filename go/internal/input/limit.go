package input

import (
	"bytes"
	"fmt"
	"io"
)

// MaxBytes is the size of the largest input.
const MaxBytes = 64 << 20

// ErrTooLarge rejects an input of more than MaxBytes.
var ErrTooLarge error = fault{"input", fmt.Sprintf("at most %d bytes", MaxBytes), "more"}

// ReadAll reads source to its end, or gives up with ErrTooLarge.
func ReadAll(source io.Reader) ([]byte, error) {
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(source, MaxBytes+1)); err != nil {
		return nil, fmt.Errorf("input: %w", err)
	}
	if data.Len() > MaxBytes {
		return nil, ErrTooLarge
	}
	return data.Bytes(), nil
}
