package rules

import (
	"regexp"
	"strings"
	"unicode"
)

// keycapMark turns the digit before it into an emoji.
const keycapMark = "\u20E3"

var keycap = regexp.MustCompile("([0-9])\uFE0F?" + keycapMark)

// tidy drops white space, commas and invisible format characters. It writes
// keycap emoji, and the digits of every script, as ASCII digits.
func tidy(text string) string {
	if strings.Contains(text, keycapMark) { // spares an ordinary guess the regexp
		text = keycap.ReplaceAllString(text, "$1")
	}
	return strings.Map(func(r rune) rune {
		switch {
		case '0' <= r && r <= '9':
			return r
		case unicode.IsSpace(r), unicode.Is(unicode.Cf, r), strings.ContainsRune(",，、،", r):
			return -1
		case unicode.IsDigit(r):
			return '0' + digitValue(r)
		}
		return r
	}, text)
}

// digitValue rests on Unicode's promise that each script's digits stand in a row
// from 0 to 9. Some rows follow each other without a gap.
func digitValue(digit rune) rune {
	first := digit
	for unicode.IsDigit(first - 1) {
		first--
	}
	return (digit - first) % 10
}

// tidyCode also drops a hyphen or a dot between two digits. An alphabet must
// keep them, or 1-6 would be read as two digits.
func tidyCode(text string) string {
	text = tidy(text)
	if !strings.ContainsFunc(text, isHyphenOrDot) {
		return text
	}
	var kept []rune
	runes := []rune(text)
	for i, r := range runes {
		betweenDigits := 0 < i && i < len(runes)-1 && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1])
		if !betweenDigits || !isHyphenOrDot(r) {
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// isHyphenOrDot includes the dashes and stops that keyboards and editors put in their place.
func isHyphenOrDot(r rune) bool {
	return unicode.Is(unicode.Pd, r) || r == '.' || r == '．' || r == '。'
}
