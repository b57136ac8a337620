package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// solveInput reads "count N", "size N UNIT" or "measure X UNIT", and writes the number in two ways.
func solveInput(input []byte) ([]byte, error) {
	kind, value, _ := strings.Cut(strings.TrimSpace(string(input)), " ")
	switch kind {
	case "count":
		count, err := strconv.Atoi(value)
		if err != nil {
			return nil, err
		}
		return fmt.Appendln(nil, humanize.Comma(int64(count)), humanize.Ordinal(count)), nil
	case "size":
		size, err := humanize.ParseBytes(value)
		if err != nil {
			return nil, err
		}
		return fmt.Appendln(nil, humanize.Bytes(size), "or", humanize.IBytes(size)), nil
	case "measure":
		measure, unit, err := humanize.ParseSI(value)
		if err != nil {
			return nil, err
		}
		return fmt.Appendln(nil, humanize.SI(measure, unit), "or", humanize.Commaf(measure)), nil
	}
	return nil, errors.New("expected count, size or measure")
}
