package rules

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// MaxNameLength is in code points.
const MaxNameLength = 32

// Name is a player's name as it is shown.
type Name string

// blanks are letters and a symbol that show nothing, and so count as white space.
const blanks = "\u115f\u1160\u2800\u3164\uffa0"

// ignorable are the characters that do not show: Unicode's default-ignorable ones, and all format characters.
var ignorable = []*unicode.RangeTable{
	unicode.Cf,
	unicode.Variation_Selector,
	unicode.Other_Default_Ignorable_Code_Point,
}

// emojiBlocks are where Unicode keeps room for new emoji.
var emojiBlocks = &unicode.RangeTable{R32: []unicode.Range32{
	{Lo: 0x1f000, Hi: 0x1faff, Stride: 1},
	{Lo: 0x1fc00, Hi: 0x1fffd, Stride: 1},
}}

// ParseName reads a name as a person typed it, or returns a *FieldError.
func ParseName(text string) (Name, error) {
	name := collapseSpace(without(text, isControl))
	if length := utf8.RuneCountInString(name); length < 1 || length > MaxNameLength {
		return "", fieldErrorf("player", "has %d characters; it needs 1 to %d", length, MaxNameLength)
	}
	if !strings.ContainsFunc(name, isLetterDigitOrSymbol) {
		return "", fieldErrorf("player", "needs a letter, a digit or a symbol")
	}
	return Name(strings.Clone(name)), nil // name may sit in a buffer as large as the text
}

// isControl leaves out white space, such as a tab, which stands for a space.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control) && !unicode.IsSpace(r)
}

// isLetterDigitOrSymbol counts an emoji that is newer than Go's tables, and so unassigned in them, as a symbol.
func isLetterDigitOrSymbol(r rune) bool {
	isNewEmoji := unicode.Is(unicode.Cn, r) && unicode.Is(emojiBlocks, r)
	return isNewEmoji || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Symbol)
}

// Folded is equal for two names that count as one, such as Ada, ada and ＡＤＡ.
func (n Name) Folded() string {
	visible := without(string(n), func(r rune) bool { return unicode.In(r, ignorable...) })
	// Folding can undo the normal form, so that comes both before and after.
	normal := norm.NFKC.String(visible)
	folded := cases.Fold().String(normal)
	return collapseSpace(norm.NFKC.String(folded))
}

func without(text string, drop func(rune) bool) string {
	return string(slices.DeleteFunc([]rune(text), drop))
}

func collapseSpace(text string) string {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(blanks, r) }
	return strings.Join(strings.FieldsFunc(text, isBlank), " ")
}
