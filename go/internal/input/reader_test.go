package input

import (
	"bytes"
	"math"
	"math/big"
	"math/rand"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func readRow(text string) ([]int64, error) {
	in := NewReader([]byte(text))
	row := in.Row("a", in.Int("n", 1, 3), -20, 20)
	return row, in.End()
}

func TestLayoutIsFree(t *testing.T) {
	for _, text := range []string{
		"3\n10 0 -7\n",
		"\ufeff3\r\n10\t0\v-7\f",
		"\n\n +3 010 -0 -007",
		"3 10 " + strings.Repeat("0", 5000) + " -7",
	} {
		if row, err := readRow(text); err != nil || !slices.Equal(row, []int64{10, 0, -7}) {
			t.Errorf("%q: got %v, %v", text, row, err)
		}
	}
}

func TestFaults(t *testing.T) {
	nines := strings.Repeat("9", 32)
	for text, want := range map[string]string{
		"":                       `n: expected an integer, found end of input`,
		"2 1":                    `a[1]: expected an integer, found end of input`,
		"3 1 2 7,":               `a[2]: expected an integer, found "7,"`,
		"+04 x":                  `n: expected an integer from 1 to 3, found "+04"`,
		"3 -21 x":                `a[0]: expected an integer from -20 to 20, found "-21"`,
		"1 1 2 3":                `input: expected end of input, found "2"`,
		"\xff\xfe1\x00":          `input: expected UTF-8 text, found UTF-16`,
		"\xfe\xff\x001":          `input: expected UTF-8 text, found UTF-16`,
		"\ufeff\ufeff1":          `n: expected an integer, found "\xef\xbb\xbf1"`,
		"1\u00a0\x1f\x7f\"\\!~":  `n: expected an integer, found "1\xc2\xa0\x1f\x7f\x22\x5c!~"`,
		"18446744073709551617 1": `n: expected an integer from 1 to 3, found "18446744073709551617"`,
		nines:                    `n: expected an integer from 1 to 3, found "` + nines + `"`,
		nines + "9":              `n: expected an integer from 1 to 3, found "` + nines + `"...`,
		nines + "x":              `n: expected an integer, found "` + nines + `"...`,
	} {
		if _, err := readRow(text); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestOtherNotationsAreNotIntegers(t *testing.T) {
	for _, token := range []string{"1_0", "0x1", "1e0", "1.0", "[1", "+", "-", "--1", "1-", "٣", "１"} {
		if _, err := readRow("1 " + token); err == nil || !strings.HasPrefix(err.Error(), "a[0]: expected an integer, ") {
			t.Errorf("%q: got %v", token, err)
		}
	}
}

// TestArbitraryBytes compares the reader with regular expressions and math/big.
func TestArbitraryBytes(t *testing.T) {
	var (
		oneInteger = regexp.MustCompile(`^\x{feff}?[\t-\r ]*([+-]?[0-9]+)[\t-\r ]*$`)
		oneLine    = regexp.MustCompile(`^(seed|input): expected [ -~]+, found [ -~]{2,133}$`)
		pieces     = []string{"0", "1", "7", "8", "922337203685477580", "+", "-", " ", "\n", "\r", "\ufeff", "\xff\xfe"}
	)
	random := rand.New(rand.NewSource(1))
	for range 20_000 {
		var data []byte
		for range random.Intn(6) {
			if random.Intn(5) == 0 {
				data = append(data, byte(random.Intn(256)))
			} else {
				data = append(data, pieces[random.Intn(len(pieces))]...)
			}
		}
		want := big.NewInt(-1)
		if match := oneInteger.FindSubmatch(data); match != nil {
			want.SetString(string(match[1]), 10)
		}
		in := NewReader(data)
		got := in.Int64("seed", 0, math.MaxInt64)
		err := in.End()
		if want.Sign() >= 0 && want.IsInt64() {
			if err != nil || got != want.Int64() {
				t.Fatalf("%q: got %d, %v, want %d", data, got, err, want)
			}
		} else if err == nil || !oneLine.MatchString(err.Error()) {
			t.Fatalf("%q: got %d, %v, want one line of error", data, got, err)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	data := make([]byte, 67108864+1)
	if got, err := ReadAll(bytes.NewReader(data[1:])); err != nil || len(got) != len(data)-1 {
		t.Errorf("at the limit: got %d bytes, %v", len(got), err)
	}
	const want = "input: expected at most 67108864 bytes, found more"
	if _, err := ReadAll(bytes.NewReader(data)); err == nil || err.Error() != want {
		t.Errorf("over the limit: got %v", err)
	}
}
