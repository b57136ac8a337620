// These helpers make seeded rows, run a task on one, and check all that it prints.

package task

import (
	"fmt"
	"math/rand"
	"strings"
	"testing"
)

func runText(name, stdin string) Result {
	return Run(name, func() ([]byte, error) { return []byte(stdin), nil })
}

// expectOutput runs a task, whose whole output must be the fields of want and a line feed.
func expectOutput(t *testing.T, name, stdin string, want ...any) {
	t.Helper()
	if got := runText(name, stdin); got != (Result{Stdout: fmt.Sprintln(want...)}) {
		t.Fatalf("%s on %.200q: got %#v, want %v", name, stdin, got, want)
	}
}

func expectError(t *testing.T, name, stdin, want string) {
	t.Helper()
	if got := runText(name, stdin); got != (Result{Exit: 2, Stderr: "error: " + want + "\n"}) {
		t.Errorf("%s on %.200q: got %#v, want %s", name, stdin, got, want)
	}
}

func joined(row []int64) string {
	return strings.Trim(fmt.Sprint(row), "[]")
}

// rowInput lays out n and any parameters, then the row.
func rowInput(row []int64, parameters ...any) string {
	return fmt.Sprintln(append([]any{len(row)}, parameters...)...) + joined(row) + "\n"
}

func randomRow(random *rand.Rand, n int, low, high int64) []int64 {
	row := make([]int64, n)
	for i := range row {
		row[i] = low + random.Int63n(high-low+1)
	}
	return row
}

// smallRows returns seeded rows of minN to 10 values. Half keep close to zero, so that ties are common.
func smallRows(minN int, low, high int64) (rows [][]int64) {
	random := rand.New(rand.NewSource(1))
	for n := minN; n <= 10; n++ {
		for range 20 {
			rows = append(rows, randomRow(random, n, low, high), randomRow(random, n, max(low, -2), min(high, 2)))
		}
	}
	return rows
}

// longRows returns a seeded row of each length up to maxN, alternately wide and full of ties.
func longRows(maxN int, magnitude int64) (rows [][]int64) {
	random := rand.New(rand.NewSource(2))
	for n := 1; n <= maxN; n++ {
		high := []int64{magnitude, 2}[n/2%2]
		rows = append(rows, randomRow(random, n, -high, high))
	}
	return rows
}
