package jsonbody

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// syntaxMistakes are the usual ways in which a body fails to be JSON; the first
// match explains it. BODY stands for a correct body, and CMD for the same as
// cmd.exe needs it.
var syntaxMistakes = []struct {
	looksLike *regexp.Regexp
	advice    string
}{
	{regexp.MustCompile(`^\x{FFFD}{2}|^.?\x00`), `the body is UTF-16; save or send it as UTF-8`},
	{regexp.MustCompile(`^\s*'?\{\s*\w+\s*:|^\s*'\{`),
		`the body's double quotes are missing, as happens in Windows shells. Send BODY; ` +
			`in cmd.exe quote it as -d "CMD", or put it in a file and use -d "@body.json"`},
	{regexp.MustCompile(`^\s*\w+=|^--\S+\r\n`), `the body is a form; send JSON, such as BODY`},
	{regexp.MustCompile(`[{,:]\s*['‘’“”„]`), `JSON takes straight double quotes only, as in BODY`},
	{regexp.MustCompile(`,\s*[}\]]`), `the body has a trailing comma; remove the comma before the closing bracket`},
	{regexp.MustCompile(`(?m)(^|[\s,])(//|/\*|#)`), `the body has a comment, which JSON does not allow; remove it`},
	{regexp.MustCompile(`"\s*:\s*0\d`), `a JSON number cannot start with 0; put codes in quotes, such as "0123"`},
}

// explainSyntax says why data is not JSON and how to correct it.
func (s Schema) explainSyntax(data []byte, err error) InvalidError {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok {
		return "the body holds a number that is too large; put codes in quotes"
	}
	if json.Valid(data[:syntax.Offset-1]) {
		return InvalidError(fmt.Sprintf("the body has text after the JSON, from byte %d; send one object and nothing else", syntax.Offset))
	}
	example := s.example()
	for _, mistake := range syntaxMistakes {
		if mistake.looksLike.Match(data) {
			return InvalidError(strings.NewReplacer("BODY", example, "CMD", strings.ReplaceAll(example, `"`, `\"`)).Replace(mistake.advice))
		}
	}
	return InvalidError(fmt.Sprintf("the body is not JSON: %v at byte %d; send an object such as %s", syntax, syntax.Offset, example))
}

// example is the spec's example of this body.
func (s Schema) example() string { return asJSON(s.spec.Example) }

// asJSON writes a value that came from JSON or the spec, which cannot fail.
func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
