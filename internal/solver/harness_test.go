package solver

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"codebreaker/internal/rules"
)

var classic = board(4, 6)

// board has the digits 1 to colors, or 0 to 9.
func board(length, colors int) rules.Board {
	alphabet := rules.Digits
	if colors < len(alphabet) {
		alphabet = alphabet[1 : 1+colors]
	}
	return rules.Board{Length: length, Alphabet: alphabet, AllowRepeats: true}
}

func noRepeats(b rules.Board) rules.Board {
	b.AllowRepeats = false
	return b
}

func everyCode(b rules.Board) (codes []rules.Code) {
	for n := range b.Size() {
		codes = append(codes, b.CodeAt(n))
	}
	return codes
}

func randomCode(random *rand.Rand, b rules.Board) rules.Code {
	return b.CodeAt(random.Int64N(b.Size()))
}

// played returns the position after guesses against a secret.
func played(b rules.Board, limit int, secret rules.Code, guesses ...rules.Code) Position {
	p := Position{Board: b, Left: limit - len(guesses)}
	for _, guess := range guesses {
		p.Clues = append(p.Clues, rules.Clue{Guess: guess, Keys: rules.Score(secret, guess)})
	}
	return p
}

// randomPosition plays random guesses, none of which wins.
func randomPosition(random *rand.Rand, b rules.Board, turns, left int) Position {
	secret := randomCode(random, b)
	var guesses []rules.Code
	for len(guesses) < turns {
		if guess := randomCode(random, b); guess != secret {
			guesses = append(guesses, guess)
		}
	}
	return played(b, turns+left, secret, guesses...)
}

func bruteForce(p Position) []rules.Code {
	return slices.DeleteFunc(everyCode(p.Board), func(c rules.Code) bool { return !p.allows(c) })
}

func split(secrets []rules.Code, guess rules.Code) map[rules.Keys][]rules.Code {
	parts := map[rules.Keys][]rules.Code{}
	for _, secret := range secrets {
		if secret != guess {
			keys := rules.Score(secret, guess)
			parts[keys] = append(parts[keys], secret)
		}
	}
	return parts
}

// follower plays the hints against many secrets, scoring with package rules.
type follower struct {
	testing.TB
	Outlook
	unproven int
	slowest  time.Duration
}

func follow(t testing.TB, p Position, secrets []rules.Code) *follower {
	f := &follower{TB: t, Outlook: Outlook{Secrets: int64(len(secrets))}}
	f.play(p, secrets)
	return f
}

func (f *follower) play(p Position, secrets []rules.Code) {
	if p.Left == 0 {
		f.Lost += int64(len(secrets))
		return
	}
	hint := f.best(p)
	f.Guesses += int64(len(secrets))
	for keys, part := range split(secrets, hint.Guess) {
		f.play(p.after(rules.Clue{Guess: hint.Guess, Keys: keys}), part)
	}
}

func (f *follower) best(p Position) Hint {
	start := time.Now()
	hint, err := Best(f.Context(), p)
	f.slowest = max(f.slowest, time.Since(start))
	if _, illegal := p.Board.ParseGuess(string(hint.Guess)); err != nil || illegal != nil {
		f.Fatalf("%+v: %v, %v", p, err, illegal)
	}
	if p.HardMode && !p.allows(hint.Guess) {
		f.Fatalf("%+v: hard mode refuses %s", p, hint.Guess)
	}
	if !hint.Optimal {
		f.unproven++
	}
	return hint
}
