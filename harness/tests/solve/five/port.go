package main

import "errors"
import "example.com/shout"

func solve(task string, input []byte) ([]byte, error) {
	word, err := text(input)
	if word == "crash" {
		panic(word)
	} else if err != nil || word == "" {
		return nil, errors.New("the input is empty")
	}
	return []byte(shout.Shout(word)), nil
}
