package solver

import (
	"math/bits"

	"codebreaker/internal/rules"
)

const numerals = len(rules.Digits)

// code is a rules.Code in a form that is scored in a few instructions.
type code struct {
	digits packed
	// tally has a bit for each use of each digit, so that the bits which two
	// codes have in common are the digits that they share.
	tally [2]uint64
}

// packed has four bits for each digit, the last digit lowest. It sorts as codes do.
type packed uint64

const lowBits = 0x1111111111 // the lowest bit of each place

func pack(text rules.Code) (digits packed) {
	for _, digit := range []byte(text) {
		digits = digits<<4 | packed(digit-'0')
	}
	return digits
}

// at returns the digit in a place, counted from the right.
func (p packed) at(place int) int { return int(p >> (4 * place) & 15) }

func (p packed) with(place, digit int) packed {
	return p&^(15<<(4*place)) | packed(digit)<<(4*place)
}

func (p packed) swapped(places [2]int) packed {
	return p.with(places[0], p.at(places[1])).with(places[1], p.at(places[0]))
}

func (p packed) text(length int) rules.Code {
	text := make([]byte, length)
	for place := range length {
		text[length-1-place] = '0' + byte(p.at(place))
	}
	return rules.Code(text)
}

// histogram holds the count of each digit in the place of that number. The sum
// of two histograms is the histogram of both codes together.
func (p packed) histogram(length int) (counts packed) {
	for place := range length {
		counts += 1 << (4 * p.at(place))
	}
	return counts
}

// permits reports whether a board has codes with a histogram's repeats.
func permits(board rules.Board, counts packed) bool {
	return board.AllowRepeats || counts&^lowBits == 0
}

func (p packed) code(length int) code {
	c, counts := code{digits: p}, p.histogram(length)
	for digit := range numerals {
		c.tally[digit%2] |= (1<<counts.at(digit) - 1) << (digit / 2 * rules.MaxLength)
	}
	return c
}

// reply numbers the answers to a guess. It is the second form of rules.Score,
// and a test holds the two together.
type reply = uint8

const (
	win           reply = 0
	maxReplyKinds       = (rules.MaxLength + 1) * (rules.MaxLength + 2) / 2
)

// replyKinds is how many numbers the replies to a code of some length take.
func replyKinds(length int) int { return (length + 1) * (length + 2) / 2 }

func numberReply(notExact, absent int) reply { return reply(notExact*(notExact+1)>>1 + absent) }

func score(a, b *code, length int) reply {
	differ := uint64(a.digits ^ b.digits)
	differ |= differ >> 2 // this and the next shift fold each place's four bits into its lowest
	shared := bits.OnesCount64(a.tally[0]&b.tally[0]) + bits.OnesCount64(a.tally[1]&b.tally[1])
	return numberReply(bits.OnesCount64((differ|differ>>1)&lowBits), length-shared)
}

// partSizes has the number of secrets that give each reply to a guess.
type partSizes [maxReplyKinds]uint16

func partition(guess *code, secrets []code, length int) (sizes partSizes) {
	for i := range secrets {
		sizes[score(guess, &secrets[i], length)]++
	}
	return sizes
}

// open returns the parts in which play goes on, which are all but the win. Some may be empty.
func (s *partSizes) open(length int) []uint16 { return s[win+1 : replyKinds(length)] }
