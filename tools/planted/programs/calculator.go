package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// The library writes out every digit, so a larger exponent could take minutes.
const maxExponent = 1000

var operators = map[string]func(decimal.Decimal, decimal.Decimal) decimal.Decimal{
	"+": decimal.Decimal.Add,
	"-": decimal.Decimal.Sub,
	"*": decimal.Decimal.Mul,
	"/": decimal.Decimal.Div,
	"%": decimal.Decimal.Mod,
}

var roundings = map[string]func(decimal.Decimal, int32) decimal.Decimal{
	"round": decimal.Decimal.Round,
	"bank":  decimal.Decimal.RoundBank,
	"ceil":  decimal.Decimal.RoundCeil,
	"floor": decimal.Decimal.RoundFloor,
}

func parseOperand(word string) (decimal.Decimal, error) {
	number, err := decimal.NewFromString(word)
	if err == nil && (number.Exponent() < -maxExponent || number.Exponent() > maxExponent) {
		err = errors.New("the exponent is out of range")
	}
	return number, err
}

// solveInput reads "X OPERATOR Y" or "X ROUNDING PLACES", and writes the result.
func solveInput(input []byte) ([]byte, error) {
	words := strings.Fields(string(input))
	if len(words) != 3 {
		return nil, errors.New("expected three words")
	}
	left, err := parseOperand(words[0])
	if err != nil {
		return nil, err
	}
	if round, ok := roundings[words[1]]; ok {
		places, err := strconv.ParseInt(words[2], 10, 8)
		if err != nil {
			return nil, err
		}
		return fmt.Appendln(nil, round(left, int32(places))), nil
	}
	operate, ok := operators[words[1]]
	if !ok {
		return nil, errors.New("expected an operator or a rounding")
	}
	right, err := parseOperand(words[2])
	if err != nil {
		return nil, err
	}
	if right.IsZero() && (words[1] == "/" || words[1] == "%") {
		return nil, errors.New("division by zero")
	}
	return fmt.Appendln(nil, operate(left, right)), nil
}
