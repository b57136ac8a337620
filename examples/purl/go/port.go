// The library packageurl-go.
package main

import (
	"fmt"
	"strings"

	"github.com/package-url/packageurl-go"
)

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
