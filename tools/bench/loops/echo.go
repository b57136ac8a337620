// Answers each input with itself, so that nearly all the time of a run is the harness's.
// With --wrong as its first argument, it drops an input's leading '!'. With --tenth, it adds a '!'
// to one answer in ten, chosen by the input's checksum.
package main

import (
	"bufio"
	"bytes"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strconv"
)

var isWrong = len(os.Args) > 1 && os.Args[1] == "--wrong"
var failsATenth = len(os.Args) > 1 && os.Args[1] == "--tenth"

func answer(input []byte) []byte {
	if isWrong {
		return bytes.TrimPrefix(input, []byte("!"))
	}
	if failsATenth && crc32.ChecksumIEEE(input)%10 == 0 {
		return append(input, '!')
	}
	return input
}

// flushingStdin sends the buffered replies before each read, since a read may wait.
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
		output := answer(input)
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
	os.Stdout.Write(answer(input))
}
