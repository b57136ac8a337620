package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lukechampine.com/uint128"
)

const maxOperationBytes = 512

// solveInput reads "A OPERATOR B" on each line, and writes the result in 128 unsigned bits.
func solveInput(input []byte) (output []byte, err error) {
	if len(input) > maxOperationBytes {
		return nil, errors.New("the input is too long")
	}
	// The library reports a result that is out of range by a panic. Any other panic is a crash.
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case "overflow", "underflow":
			output, err = nil, fmt.Errorf("%v", cause)
		default:
			panic(cause)
		}
	}()
	for _, line := range strings.Split(strings.TrimSpace(string(input)), "\n") {
		words := strings.Fields(line)
		if len(words) != 3 {
			return nil, errors.New("expected a number, an operator and a number")
		}
		result, err := operate(words[0], words[1], words[2])
		if err != nil {
			return nil, err
		}
		output = fmt.Appendln(output, result)
	}
	return output, nil
}

func operate(left, operator, right string) (any, error) {
	a, err := uint128.FromString(left)
	if err != nil {
		return nil, err
	}
	switch operator {
	case "<<":
		count, err := strconv.ParseUint(right, 10, 16)
		return a.Lsh(uint(count)), err
	case ">>":
		count, err := strconv.ParseUint(right, 10, 16)
		return a.Rsh(uint(count)), err
	}
	b, err := uint128.FromString(right)
	if err != nil {
		return nil, err
	}
	switch operator {
	case "+":
		return a.Add(b), nil
	case "-":
		return a.Sub(b), nil
	case "*":
		return a.Mul(b), nil
	case "/":
		if b.IsZero() {
			return nil, errors.New("division by zero")
		}
		quotient, remainder := a.QuoRem(b)
		return fmt.Sprintf("%v remainder %v", quotient, remainder), nil
	case "<=>":
		return a.Cmp(b), nil
	}
	return nil, errors.New("unknown operator")
}
