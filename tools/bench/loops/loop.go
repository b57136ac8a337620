// A serve loop written for one task. The adapter's rate is measured against it.
package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
)

func solve(input []byte) ([]byte, error) {
	var output []byte
	for len(input) > 0 {
		var line []byte
		line, input, _ = bytes.Cut(input, []byte("\n"))
		for start, end := 0, 0; start < len(line); start = end {
			letter := line[start]
			if letter < 'a' || letter > 'z' {
				return nil, errors.New("expected only the letters a to z")
			}
			for end < len(line) && line[end] == letter {
				end++
			}
			output = append(strconv.AppendInt(output, int64(end-start), 10), letter)
		}
		output = append(output, '\n')
	}
	return output, nil
}

type flushingStdin struct{ replies *bufio.Writer }

func (f flushingStdin) Read(buffer []byte) (int, error) {
	check(f.replies.Flush())
	return os.Stdin.Read(buffer)
}

func serve() {
	replies := bufio.NewWriterSize(os.Stdout, 1<<16)
	requests := bufio.NewReaderSize(flushingStdin{replies}, 1<<16)
	replies.WriteString("conform 1\n")
	var input []byte
	for {
		header, err := requests.ReadSlice('\n')
		if err == io.EOF {
			return
		}
		check(err)
		size, err := strconv.Atoi(string(header[bytes.IndexByte(header, ' ')+1 : len(header)-1]))
		check(err)
		input = slices.Grow(input[:0], size)[:size]
		_, err = io.ReadFull(requests, input)
		check(err)
		output, err := solve(input)
		if err != nil {
			message := fmt.Sprintf("error: %v\n", err)
			fmt.Fprintf(replies, "2 0 %d\n%s", len(message), message)
			continue
		}
		line := strconv.AppendInt(append(replies.AvailableBuffer(), "0 "...), int64(len(output)), 10)
		replies.Write(append(line, " 0\n"...))
		replies.Write(output)
	}
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	if os.Args[len(os.Args)-1] == "--serve" {
		serve()
		return
	}
	input, err := io.ReadAll(os.Stdin)
	check(err)
	output, err := solve(input)
	check(err)
	os.Stdout.Write(output)
}
