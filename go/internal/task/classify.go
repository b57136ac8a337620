// classify: the method that suits a game, from its traits.
//
// State:      none. This task is a decision list, in which the first rule that fits decides.
// Cost:       O(1) once the traits are read.

package task

import (
	"bytes"
	"slices"
	"strings"

	"gamedp/internal/input"
)

// A trait is one key of the input, with the values that it may have.
type trait struct {
	key      string
	values   []string
	required bool
}

var traits = []trait{
	{"outcome", []string{"score", "win-loss"}, true},
	{"state", []string{"index", "interval", "tree", "visited-set"}, true},
	{"impartial", []string{"yes", "no"}, false},
	{"sum-of-games", []string{"yes", "no"}, false},
	{"closed-form", []string{"yes", "no"}, false},
}

// A game maps the keys that were given to their values, all in lower case.
type game map[string]string

func runClassify(in *input.Reader) (string, error) {
	g, err := readGame(in)
	if err != nil {
		return "", err
	}
	label, reason := classify(g)
	if g["outcome"] == "score" {
		reason += " XOR does not apply, because Grundy numbers tell who moves last, not who scores more."
	}
	return label + "\n" + reason + "\n", nil
}

func classify(g game) (label, reason string) {
	scored := g["outcome"] == "score"
	cost, hasTable := map[string]string{"index": "O(n)", "interval": "O(n^2)"}[g["state"]]
	switch {
	case !scored && g["impartial"] == "yes" && g["sum-of-games"] == "yes" && hasTable:
		return "GRUNDY", "An impartial win-loss sum of games needs one Grundy number for each of " + cost +
			" states. XOR applies, because a move changes one part and the last move wins."
	case g["closed-form"] == "yes":
		return "GREEDY_OK", "A proven closed form needs no search, so the cost is O(n) or less."
	case g["state"] == "visited-set":
		return "INTRACTABLE", "The state must hold the visited set, so the number of states is exponential."
	case g["state"] == "tree":
		return "MINIMAX", "A tree of positions has no small table, so search it with pruning, " +
			"at a cost exponential in its depth."
	case scored:
		return "GAME_DP", "Tabulate the mover's lead over " + cost + " states."
	}
	return "GAME_DP", "Tabulate whether the mover wins, a boolean DP over " + cost + " states."
}

func readGame(in *input.Reader) (game, error) {
	g := game{}
	for token, ok := in.Token(); ok; token, ok = in.Token() {
		if err := g.add(token); err != nil {
			return nil, err
		}
	}
	if err := in.End(); err != nil {
		return nil, err
	}
	for _, t := range traits {
		if t.required && g[t.key] == "" {
			return nil, input.Missing(t.key, anyOf(t.values))
		}
	}
	return g, nil
}

// add records one key=value token.
func (g game) add(token []byte) error {
	position := input.Indexed("trait", len(g))
	key, value, isPair := bytes.Cut(token, []byte("="))
	if !isPair {
		return input.Unexpected(position, "key=value", token)
	}
	lowerKey, lowerValue := lowerASCII(key), lowerASCII(value)
	index := slices.IndexFunc(traits, func(t trait) bool { return t.key == lowerKey })
	switch {
	case index < 0:
		return input.Unexpected(position, anyOf(traitKeys()), key)
	case g[lowerKey] != "":
		return input.Unexpected(position, "a new key", key)
	case !slices.Contains(traits[index].values, lowerValue):
		return input.Unexpected(lowerKey, anyOf(traits[index].values), value)
	}
	g[lowerKey] = lowerValue
	return nil
}

func traitKeys() []string {
	var keys []string
	for _, t := range traits {
		keys = append(keys, t.key)
	}
	return keys
}

// lowerASCII changes only the letters A to Z. strings.ToLower would also turn İ into i.
func lowerASCII(word []byte) string {
	lower := bytes.Clone(word)
	for i, b := range lower {
		if 'A' <= b && b <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return string(lower)
}

// anyOf joins two or more choices as "a, b or c".
func anyOf(choices []string) string {
	last := len(choices) - 1
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
