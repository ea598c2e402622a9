package rules

import (
	"crypto/rand"
	"math/big"
	"slices"
)

// Digits is the largest alphabet.
const Digits = "0123456789"

// digitSet is an alphabet in two bytes, with a bit for each digit.
type digitSet uint16

func digitSetOf(digits string) (set digitSet) {
	for _, digit := range digits {
		set |= 1 << (digit - '0')
	}
	return set
}

// alphabets has the sorted digits of each set. All games share these strings.
var alphabets = func() (all [1 << len(Digits)]string) {
	for set := range all {
		for bit, digit := range Digits {
			if set&(1<<bit) != 0 {
				all[set] += string(digit)
			}
		}
	}
	return all
}()

// Board says which codes exist.
type Board struct {
	Length       int
	Alphabet     string // different digits, sorted
	AllowRepeats bool
}

// Size is the number of codes on the board.
func (b Board) Size() int64 {
	size := int64(1)
	choices := len(b.Alphabet)
	for range b.Length {
		size *= int64(choices)
		if !b.AllowRepeats {
			choices--
		}
	}
	return size
}

// CodeAt returns the board's nth code in ascending order, for 0 ≤ n < Size.
func (b Board) CodeAt(n int64) Code {
	code := make([]byte, 0, MaxLength)
	choices := []byte(b.Alphabet)
	size := b.Size() // of the codes that begin with the digits so far
	for range b.Length {
		size /= int64(len(choices))
		i := int(n / size)
		n %= size
		code = append(code, choices[i])
		if !b.AllowRepeats {
			choices = slices.Delete(choices, i, i+1)
		}
	}
	return Code(code)
}

// RandomCode returns each code of the board with equal probability.
func (b Board) RandomCode() Code {
	n, _ := rand.Int(rand.Reader, big.NewInt(b.Size())) // rand.Reader never fails
	return b.CodeAt(n.Int64())
}
