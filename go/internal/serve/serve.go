// Package serve answers many cases from one process.
//
//	greeting: conform 1 LF
//	request:  TASK SPACE stdin-length LF, then the stdin bytes
//	reply:    EXIT SPACE stdout-length SPACE stderr-length LF, then the stdout and stderr bytes
package serve

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"

	"gamedp/internal/input"
	"gamedp/internal/task"
)

const (
	greeting    = "conform 1\n"
	bufferBytes = 64 << 10
)

// Loop answers requests until they end. It fails on one that is malformed or cut short.
func Loop(stdin io.Reader, stdout io.Writer) error {
	replies := bufio.NewWriterSize(stdout, bufferBytes)
	requests := bufio.NewReaderSize(flushingReader{stdin, replies}, bufferBytes)
	replies.WriteString(greeting)
	for {
		result, err := answer(requests)
		if err == nil {
			writeReply(replies, result)
			continue
		}
		// A bufio.Writer keeps its first error, so this also reports any earlier write.
		if err := replies.Flush(); err != nil {
			return err
		}
		if err == io.EOF {
			return nil
		}
		return err
	}
}

// flushingReader sends the pending replies before each read, since any read may block.
type flushingReader struct {
	source  io.Reader
	pending *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.pending.Flush(); err != nil {
		return 0, err
	}
	return r.source.Read(p)
}

// answer reads one request and runs it. It returns io.EOF only between requests.
func answer(requests *bufio.Reader) (task.Result, error) {
	name, length, err := readHeader(requests)
	if err != nil {
		return task.Result{}, err
	}
	var body []byte
	var bodyFault error
	if length > input.MaxBytes {
		bodyFault = input.ErrTooLarge
		_, err = io.CopyN(io.Discard, requests, length)
	} else {
		body = make([]byte, length)
		_, err = io.ReadFull(requests, body)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = input.Missing("request", fmt.Sprintf("%d bytes", length))
	}
	if err != nil {
		return task.Result{}, err
	}
	return task.Run(name, func() ([]byte, error) { return body, bodyFault }), nil
}

func readHeader(requests *bufio.Reader) (name string, length int64, err error) {
	line, err := requests.ReadSlice('\n')
	switch {
	case err == nil:
		line = line[:len(line)-1]
		taskName, digits, _ := bytes.Cut(line, []byte(" "))
		if size, err := strconv.ParseUint(string(digits), 10, 63); err == nil {
			return string(taskName), int64(size), nil
		}
	case len(line) == 0:
		return "", 0, err
	}
	return "", 0, input.Unexpected("request", "TASK LENGTH and a line feed", line)
}

func writeReply(replies *bufio.Writer, result task.Result) {
	header := strconv.AppendInt(replies.AvailableBuffer(), int64(result.Exit), 10)
	header = strconv.AppendInt(append(header, ' '), int64(len(result.Stdout)), 10)
	header = strconv.AppendInt(append(header, ' '), int64(len(result.Stderr)), 10)
	replies.Write(append(header, '\n'))
	replies.WriteString(result.Stdout)
	replies.WriteString(result.Stderr)
}
