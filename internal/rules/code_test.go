package rules_test

import (
	"errors"
	"regexp"
	"testing"
	"unicode"

	"codebreaker/internal/rules"
)

func TestParseGuessAsPeopleType(t *testing.T) {
	for _, text := range []string{
		"1234", " 1 2 3 4\r\n", "1,2, 3,4", "１２３４", "１，２、３\u3000４", "12\u00a034", "1\t2\u202f34",
		"۱۲۳۴", "١،٢،٣،٤", "१२३४", "𝟙𝟚𝟥𝟦", "12\u200b34", "\u202b1234\u202c", "\ufeff12\u00ad34", "1-2-3-4", "1.2.3.4", "12 – 34", "۱-۲.۳-۴",
		"1\ufe0f\u20e32\ufe0f\u20e33\u20e34\u20e3", "1\ufe0f\u20e3-2\ufe0f\u20e3 34",
	} {
		if got, err := classic.ParseGuess(text); err != nil || got != "1234" {
			t.Errorf("ParseGuess(%q) = %q, %v", text, got, err)
		}
	}
}

func TestParseGuessNamesTheFault(t *testing.T) {
	board := rules.Board{Length: 4, Alphabet: "123456"}
	for text, want := range map[string]string{
		"":         "guess has 0 digits; this game needs 4, each one of 123456",
		"1":        "guess has 1 digit; this game needs 4, each one of 123456",
		"12345":    "guess has 5 digits; this game needs 4, each one of 123456",
		"x":        "guess holds 'x'; this game needs 4 digits, each one of 123456",
		"9999":     "guess holds '9'; this game needs 4 digits, each one of 123456",
		"12\x0034": `guess holds '\x00'; this game needs 4 digits, each one of 123456`,
		"-1234":    "guess holds '-'; this game needs 4 digits, each one of 123456",
		"1234.":    "guess holds '.'; this game needs 4 digits, each one of 123456",
		"12--34":   "guess holds '-'; this game needs 4 digits, each one of 123456",
		"123²":     "guess holds '²'; this game needs 4 digits, each one of 123456",
		"1231":     "guess repeats 1; this game allows no repeats and needs 4 different digits of 123456",
	} {
		if _, err := board.ParseGuess(text); err == nil || err.Error() != want {
			t.Errorf("ParseGuess(%q): %v, want %s", text, err, want)
		}
	}
}

func TestDigitsOfEveryScript(t *testing.T) {
	board := rules.Board{Length: 10, Alphabet: rules.Digits}
	var row []rune
	for r := range rune(unicode.MaxRune) {
		if !unicode.IsDigit(r) {
			continue
		}
		if row = append(row, r); len(row) == 10 {
			if got, err := board.ParseGuess(string(row)); got != rules.Digits || row[9] != row[0]+9 {
				t.Errorf("%q reads as %q, %v", string(row), got, err)
			}
			row = nil
		}
	}
}

func FuzzParseGuess(f *testing.F) {
	for _, seed := range []string{"1234", "1, 2, 3, 4", "１２３４", "", "12345", "\xff\x00", "١٢٣٤"} {
		f.Add(seed)
	}
	valid := regexp.MustCompile(`^[1-6]{4}$`)
	f.Fuzz(func(t *testing.T, text string) {
		code, err := classic.ParseGuess(text)
		if err == nil && !valid.MatchString(string(code)) {
			t.Fatalf("accepted %q as %q", text, code)
		}
		if refusal, ok := errors.AsType[*rules.FieldError](err); err != nil && (!ok || len(refusal.Problem) > 100) {
			t.Fatalf("refused %q with %v", text, err)
		}
	})
}
