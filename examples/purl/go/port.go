// This is packageurl-go, behind the conform adapter.
package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	clock "time"
	"unicode/utf8"

	"github.com/package-url/packageurl-go"
)

var realStdout = divertPrints()

func solve(task string, input []byte) ([]byte, error) {
	source, err := text(input)
	if err != nil {
		return nil, err
	}
	purl, err := packageurl.FromString(source)
	if err != nil {
		return nil, err
	}
	switch task {
	case "parse":
		return fmt.Appendf(nil,
			`{"type":%s,"namespace":%s,"name":%s,"version":%s,"qualifiers":%s,"subpath":%s}`+"\n",
			part(purl.Type), part(purl.Namespace), part(purl.Name), part(purl.Version),
			object(purl.Qualifiers), part(purl.Subpath)), nil
	case "canonical":
		return []byte(quote(purl.ToString()) + "\n"), nil
	}
	panic("unknown task: " + task)
}

func part(value string) string {
	if value == "" {
		return "null"
	}
	return quote(value)
}

func object(qualifiers packageurl.Qualifiers) string {
	if len(qualifiers) == 0 {
		return "null"
	}
	var members []string
	for _, qualifier := range qualifiers {
		members = append(members, quote(qualifier.Key)+":"+quote(qualifier.Value))
	}
	return "{" + strings.Join(members, ",") + "}"
}

// quote makes a JSON string. The library can return bytes that are not UTF-8, as for %FF, and
// encoding/json would hide that by replacing them.
func quote(value string) string {
	json := []byte{'"'}
	for _, b := range []byte(value) {
		if b < ' ' || b == '"' || b == '\\' {
			json = fmt.Appendf(json, `\u%04x`, b)
		} else {
			json = append(json, b)
		}
	}
	return string(append(json, '"'))
}

// ---- The conform adapter starts here. Nothing below this line needs editing. ----
//
// It calls solve once, or for each request under --serve. An error is a rejection: exit code 2,
// with "error: MESSAGE" on stderr. A panic is a crash: exit code 1, with the trace. Go cannot
// recover from a stack overflow or from a panic in another goroutine, so those end the process.
// Whatever else is printed goes to stderr, even from C code or a child process.

// text returns the input as a string, or an error if it is not UTF-8.
func text(input []byte) (string, error) {
	if !utf8.Valid(input) {
		return "", errors.New("the input is not UTF-8")
	}
	return string(input), nil
}

// answerOne returns the exit code, stdout and stderr for one input.
func answerOne(task string, input []byte) (code int, stdout, stderr []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			code, stdout, stderr = 1, nil, fmt.Appendf(nil, "panic: %v\n\n%s", cause, debug.Stack())
		}
	}()
	output, err := solve(task, input)
	if err != nil {
		return 2, nil, fmt.Appendf(nil, "error: %v\n", err)
	}
	return 0, output, nil
}

// flushingStdin sends the buffered replies before each read, since a read may wait.
type flushingStdin struct {
	stdin   *os.File
	replies *bufio.Writer
}

func (f flushingStdin) Read(buffer []byte) (int, error) {
	exitOnError(f.replies.Flush())
	return f.stdin.Read(buffer)
}

func serveRequests() {
	// A bufio.Writer remembers a failed write, and Flush reports it.
	replies := bufio.NewWriterSize(realStdout, 1<<16)
	requests := bufio.NewReaderSize(flushingStdin{takeStdin(), replies}, 1<<16)
	replies.WriteString("conform 1\n")
	var task string
	var buffer []byte
	flushed := clock.Now()
	for {
		header, err := requests.ReadSlice('\n')
		if err == io.EOF && len(header) == 0 {
			return
		}
		exitOnError(err)
		name, length, _ := bytes.Cut(header[:len(header)-1], []byte(" "))
		if task != string(name) {
			task = string(name)
		}
		size, err := strconv.Atoi(string(length))
		exitOnError(err)
		if len(buffer) < size {
			buffer = make([]byte, size)
		}
		// The capacity is cut too, so that slicing past the end cannot reach an earlier input.
		input := buffer[:size:size]
		_, err = io.ReadFull(requests, input)
		exitOnError(err)

		code, stdout, stderr := answerOne(task, input)
		line := append(strconv.AppendInt(replies.AvailableBuffer(), int64(code), 10), ' ')
		line = append(strconv.AppendInt(line, int64(len(stdout)), 10), ' ')
		line = append(strconv.AppendInt(line, int64(len(stderr)), 10), '\n')
		replies.Write(line)
		replies.Write(stdout)
		replies.Write(stderr)
		// Slow cases must not hold back the replies before them.
		if clock.Since(flushed) > 50*clock.Millisecond {
			exitOnError(replies.Flush())
			flushed = clock.Now()
		}
	}
}

// takeStdin returns the real stdin, and leaves an empty one for solve and its children.
func takeStdin() *os.File {
	saved, err := syscall.Dup(0)
	exitOnError(err)
	syscall.CloseOnExec(saved)
	// Open takes the lowest free descriptor, which is then 0.
	exitOnError(syscall.Close(0))
	_, err = syscall.Open(os.DevNull, syscall.O_RDONLY, 0)
	exitOnError(err)
	return os.NewFile(uintptr(saved), "stdin")
}

// divertPrints points descriptor 1 at stderr, and returns the real stdout.
func divertPrints() *os.File {
	saved, err := syscall.Dup(1)
	exitOnError(err)
	syscall.CloseOnExec(saved)
	// Some platforms lack syscall.Dup2. Dup takes the lowest free descriptor, which is now 1.
	exitOnError(syscall.Close(1))
	_, err = syscall.Dup(2)
	exitOnError(err)
	return os.NewFile(uintptr(saved), "stdout")
}

func exitOnError(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "conform adapter:", err)
		os.Exit(1)
	}
}

func main() {
	task := ""
	if len(os.Args) > 1 {
		task = os.Args[len(os.Args)-1]
	}
	if task == "--serve" {
		serveRequests()
		return
	}
	input, err := io.ReadAll(os.Stdin)
	exitOnError(err)
	code, stdout, stderr := answerOne(task, input)
	_, err = realStdout.Write(stdout)
	exitOnError(err)
	os.Stderr.Write(stderr)
	os.Exit(code)
}
