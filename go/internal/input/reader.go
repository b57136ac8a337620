// Package input turns a task's stdin into checked values, and describes what is wrong with a bad one.
package input

import (
	"bytes"
	"fmt"
	"math"
)

// A Reader hands out the tokens of one input.
//
// It keeps the first fault. After that it has no more tokens and every integer
// is the lowest one allowed, so a task reads all its fields and then checks End.
type Reader struct {
	data  []byte
	next  int    // where the search for the next token starts
	token []byte // the latest token, empty at the end of the input
	err   error
}

// NewReader returns a Reader of data, which it neither copies nor changes.
func NewReader(data []byte) *Reader {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return &Reader{err: fault{"input", "UTF-8 text", "UTF-16"}}
	}
	return &Reader{data: bytes.TrimPrefix(data, []byte("\ufeff"))}
}

// Token returns the next token, if there is one.
func (r *Reader) Token() (token []byte, ok bool) {
	data, start := r.data, r.next
	for start < len(data) && isSeparator(data[start]) {
		start++
	}
	end := start
	for end < len(data) && !isSeparator(data[end]) {
		end++
	}
	r.token, r.next = data[start:end], end
	return r.token, end > start
}

// Int64 reads the named field, an integer from low to high.
func (r *Reader) Int64(field string, low, high int64) int64 {
	value, wanted := r.integer(low, high)
	if wanted != "" {
		r.Reject(field, wanted)
	}
	return value
}

// Int is like Int64, for a field that fits an int.
func (r *Reader) Int(field string, low, high int) int {
	return int(r.Int64(field, int64(low), int64(high)))
}

// Element is like Int, for the field that errors call name[index].
func (r *Reader) Element(name string, index, low, high int) int {
	value, wanted := r.integer(int64(low), int64(high))
	if wanted != "" {
		r.Reject(Indexed(name, index), wanted)
	}
	return int(value)
}

// Row reads the fields name[0] to name[n-1], each from low to high.
func (r *Reader) Row(name string, n, low, high int) []int64 {
	row := make([]int64, n)
	for i := range row {
		row[i] = int64(r.Element(name, i, low, high))
	}
	return row
}

// Reject records that the latest token is not what field wants.
func (r *Reader) Reject(field, wanted string) {
	if r.err != nil {
		return
	}
	if len(r.token) == 0 {
		*r = Reader{err: Missing(field, wanted)}
	} else {
		*r = Reader{err: Unexpected(field, wanted, r.token)}
	}
}

// End checks that no token is left, and returns the input's first fault.
func (r *Reader) End() error {
	if _, ok := r.Token(); ok {
		r.Reject("input", endOfInput)
	}
	return r.err
}

// integer reads the next token as an integer from low to high. If the token is the input's
// first fault, wanted describes a valid one. Otherwise wanted is empty.
func (r *Reader) integer(low, high int64) (value int64, wanted string) {
	if r.err != nil {
		return low, ""
	}
	token, _ := r.Token()
	value, isInteger, fits := parseInteger(token)
	switch {
	case !isInteger:
		return low, "an integer"
	case !fits || value < low || value > high:
		return low, fmt.Sprintf("an integer from %d to %d", low, high)
	}
	return value, ""
}

// parseInteger reads [+-]?[0-9]+. The value counts only if its magnitude fits an int64.
//
// strconv.ParseInt stops at an overflow without looking at the rest of the token. It would
// call "99999999999999999999x" out of range, where the tasks call it not an integer.
func parseInteger(token []byte) (value int64, isInteger, fits bool) {
	digits := token
	if len(token) > 0 && (token[0] == '+' || token[0] == '-') {
		digits = token[1:]
	}
	if len(digits) == 0 {
		return 0, false, false
	}
	var magnitude uint64
	for _, b := range digits {
		switch digit := b - '0'; {
		case digit > 9:
			return 0, false, false
		case magnitude > math.MaxInt64/10:
			magnitude = math.MaxUint64
		default:
			magnitude = magnitude*10 + uint64(digit)
		}
	}
	value = int64(magnitude)
	if token[0] == '-' {
		value = -value
	}
	return value, true, magnitude <= math.MaxInt64
}

func isSeparator(b byte) bool {
	return b == ' ' || '\t' <= b && b <= '\r'
}
