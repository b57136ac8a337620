package input

import (
	"fmt"
	"strings"
)

// EndOfInput is what a Fault finds in place of a missing token.
const EndOfInput = "end of input"

// shownBytes is how much of a token an error quotes.
const shownBytes = 32

// A Fault is the reason why an input is rejected.
type Fault struct {
	Field, Wanted, Found string
}

func (f Fault) Error() string {
	return f.Field + ": expected " + f.Wanted + ", found " + f.Found
}

// Indexed names one element of a list, as in a[2].
func Indexed(name string, index int) string {
	return fmt.Sprintf("%s[%d]", name, index)
}

// Quote shows a token in printable ASCII, cut short if it is long.
func Quote(token []byte) string {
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
