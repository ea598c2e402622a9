package rules

import "strings"

// Keys are the answer to a guess.
type Keys struct {
	Exact     int // right digits in the right place
	Misplaced int // right digits in the wrong place
}

// allKeys holds every answer as a substring.
var allKeys = strings.Repeat("p", MaxLength) + strings.Repeat("v", MaxLength)

// String writes a p for each exact digit, then a v for each misplaced one.
func (k Keys) String() string {
	return allKeys[MaxLength-k.Exact : MaxLength+k.Misplaced]
}

// ParseKeys reads keys in any order and letter case. It returns a *FieldError
// for other letters, or for more keys than the board has places.
func (b Board) ParseKeys(text string) (Keys, error) {
	letters := strings.ToLower(tidy(text))
	keys := Keys{Exact: strings.Count(letters, "p"), Misplaced: strings.Count(letters, "v")}
	if others := strings.Trim(letters, "pv"); others != "" {
		const problem = "holds %q; write p for each digit in the right place and v for each in the wrong place"
		return Keys{}, fieldErrorf("keys", problem, []rune(others)[0])
	}
	if len(letters) > b.Length {
		const problem = "has %d letters; a code of %s earns at most %d"
		return Keys{}, fieldErrorf("keys", problem, len(letters), digitCount(b.Length), b.Length)
	}
	return keys, nil
}

// Clue is a guess and the keys that it earned.
type Clue struct {
	Guess Code
	Keys  Keys
}

// Score answers a guess of the same length as the secret.
func Score(secret, guess Code) Keys {
	return Keys{Exact: countExact(secret, guess), Misplaced: countMisplaced(secret, guess)}
}

func countExact(secret, guess Code) int {
	exact := 0
	for i := range len(secret) {
		if secret[i] == guess[i] {
			exact++
		}
	}
	return exact
}

// countMisplaced counts each digit as often as both codes hold it, less the exact matches.
func countMisplaced(secret, guess Code) int {
	shared := 0
	for _, digit := range []byte(Digits) {
		shared += min(countDigit(secret, digit), countDigit(guess, digit))
	}
	return shared - countExact(secret, guess)
}

func countDigit(code Code, digit byte) int {
	count := 0
	for i := range len(code) {
		if code[i] == digit {
			count++
		}
	}
	return count
}
