package solver

import (
	"context"
	"maps"
	"slices"

	"codebreaker/internal/rules"
)

// MaxReviewTurns bounds the work of a review.
const MaxReviewTurns = 20

// Turn is a guess that was played, beside the best one.
type Turn struct {
	rules.Clue
	CandidatesBefore, CandidatesAfter int64
	Possible                          bool       // the guess could have been the code
	BestGuess                         rules.Code // the guess itself, if none is better
	// Cost is the guesses that this one adds on average, against BestGuess. It is
	// never below 0, and an estimate unless Optimal is set.
	Cost float64
	// Optimal says that both outlooks are proven. Only then are they set.
	Optimal      bool
	Played, Best Outlook // each with the best play afterwards
}

// Assistant lets a review share a machine with other work.
type Assistant interface {
	// Hint answers as Best does, perhaps from a cache.
	Hint(context.Context, Position) (Hint, error)
	// Pause is called before each costly step. It may wait, or end the review with an error.
	Pause(context.Context) error
}

// Alone is the Assistant of a review that has the machine to itself.
type Alone struct{}

// Hint is Best.
func (Alone) Hint(ctx context.Context, p Position) (Hint, error) { return Best(ctx, p) }

// Pause never waits.
func (Alone) Pause(ctx context.Context) error { return ctx.Err() }

// Review judges the first turns of a game from its opening position, each with the guesses that were left then.
func Review(ctx context.Context, opening Position, clues []rules.Clue, assistant Assistant) ([]Turn, error) {
	at, err := opening.withCount(ctx)
	if err != nil {
		return nil, err
	}
	turns := make([]Turn, min(len(clues), MaxReviewTurns))
	var hint Hint
	for i, clue := range clues[:len(turns)] {
		if hint, err = hintAt(ctx, at, hint, assistant); err != nil {
			return nil, err
		}
		if turns[i], err = judge(ctx, at, hint, clue, assistant); err != nil {
			return nil, err
		}
		if at, err = at.after(clue).withCount(ctx); err != nil {
			return nil, err
		}
		turns[i].CandidatesAfter = at.counted.count
	}
	return turns, nil
}

// after is the position after one more clue. It is counted already if that was cheap.
func (p Position) after(clue rules.Clue) Position {
	next := Position{Board: p.Board, Clues: append(slices.Clip(p.Clues), clue), Left: p.Left - 1, HardMode: p.HardMode}
	if p.counted != nil && p.counted.complete() {
		next.counted = new(p.counted.fitting(clue))
	}
	return next
}

func (p Position) withCount(ctx context.Context) (Position, error) {
	found, err := p.candidates(ctx)
	p.counted = &found
	return p, err
}

// hintAt returns the hint for a counted position. The hint of the turn before still
// holds if that turn ruled nothing out, and enough guesses are left for its strategy.
func hintAt(ctx context.Context, at Position, before Hint, assistant Assistant) (Hint, error) {
	if err := assistant.Pause(ctx); err != nil {
		return Hint{}, err
	}
	if before.Candidates == at.counted.count && at.Left >= before.depth {
		return before, nil
	}
	return assistant.Hint(ctx, at)
}

// judge sets a guess in a counted position beside the hint.
func judge(ctx context.Context, at Position, hint Hint, clue rules.Clue, assistant Assistant) (Turn, error) {
	turn := Turn{Clue: clue, CandidatesBefore: hint.Candidates, Possible: at.allows(clue.Guess), BestGuess: hint.Guess}
	if equivalent(hint.Guess, clue.Guess, at.Clues) {
		turn.BestGuess, turn.Optimal, turn.Played, turn.Best = clue.Guess, hint.Optimal, hint.Outlook, hint.Outlook
		return turn, nil
	}
	played, proven, err := outlookOf(ctx, at, hint, clue.Guess, assistant)
	if !proven {
		turn.Cost = estimateCost(at, clue.Guess, hint.Guess)
		return turn, err
	}
	turn.Optimal, turn.Played, turn.Best = true, played, hint.Outlook
	// A guess can be quicker than the best one, at a higher risk of losing.
	turn.Cost = float64(max(0, played.Guesses-hint.Outlook.Guesses)) / float64(played.Secrets)
	if played == hint.Outlook {
		turn.BestGuess = clue.Guess
	}
	return turn, nil
}

// outlookOf adds up the best play after each answer that a guess could get.
func outlookOf(ctx context.Context, at Position, hint Hint, guess rules.Code, assistant Assistant) (total Outlook, proven bool, err error) {
	n := hint.Candidates
	switch {
	case !hint.Optimal:
		return Outlook{}, false, nil
	case at.Left == 1 && at.allows(guess):
		return hint.Outlook, true, nil
	case at.Left == 1:
		return Outlook{n, n, n}, true, nil
	}
	total = Outlook{Secrets: n, Guesses: n}
	for _, keys := range answersTo(guess, *at.counted) { // complete, since the hint is proven
		next, err := hintAt(ctx, at.after(rules.Clue{Guess: guess, Keys: keys}), hint, assistant)
		if err != nil || !next.Optimal {
			return Outlook{}, false, err
		}
		total.Guesses, total.Lost = total.Guesses+next.Outlook.Guesses, total.Lost+next.Outlook.Lost
	}
	return total, true, nil
}

// answersTo lists the keys that a guess can earn, but for a win. The most likely
// come first: if any leads to a position without a proof, it will be one of those.
func answersTo(guess rules.Code, found candidates) []rules.Keys {
	sizes := map[rules.Keys]int{}
	for _, candidate := range found.sample {
		if secret := candidate.digits.text(len(guess)); secret != guess {
			sizes[rules.Score(secret, guess)]++
		}
	}
	return slices.SortedFunc(maps.Keys(sizes), func(a, b rules.Keys) int { return sizes[b] - sizes[a] })
}
