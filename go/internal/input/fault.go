package input

import (
	"fmt"
	"strings"
)

const endOfInput = "end of input"

// shownBytes is how much of a token an error quotes.
const shownBytes = 32

// A fault is the reason why an input is rejected.
type fault struct {
	field, wanted, found string
}

func (f fault) Error() string {
	return f.field + ": expected " + f.wanted + ", found " + f.found
}

// Unexpected returns the error for a token that is not what the field takes.
func Unexpected(field, wanted string, token []byte) error {
	return fault{field, wanted, quote(token)}
}

// Missing returns the error for an input that ends before the field.
func Missing(field, wanted string) error {
	return fault{field, wanted, endOfInput}
}

// Indexed names one element of a list, as in a[2].
func Indexed(name string, index int) string {
	return fmt.Sprintf("%s[%d]", name, index)
}

// quote shows a token in printable ASCII, cut short if it is long.
func quote(token []byte) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, b := range token[:min(len(token), shownBytes)] {
		if b < '!' || b > '~' || b == '"' || b == '\\' {
			fmt.Fprintf(&quoted, `\x%02x`, b)
		} else {
			quoted.WriteByte(b)
		}
	}
	quoted.WriteByte('"')
	if len(token) > shownBytes {
		quoted.WriteString("...")
	}
	return quoted.String()
}
