package solver

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/internal/rules"
)

// cachedHints is an Assistant that answers each position once.
type cachedHints struct {
	Alone
	known map[string]Hint
}

func (c cachedHints) Hint(ctx context.Context, p Position) (hint Hint, err error) {
	key := fmt.Sprint(p.Clues)
	if _, found := c.known[key]; !found {
		c.known[key], err = Best(ctx, p)
	}
	return c.known[key], err
}

// bot picks a guess from the clues and the codes that fit them.
type bot func(p Position, candidates []rules.Code) rules.Code

// knuth keeps the largest part small, and prefers a guess that can win.
func knuth(_ Position, candidates []rules.Code) (best rules.Code) {
	least := math.MaxInt
	for _, guess := range slices.Concat(candidates, everyCode(classic)) {
		largest := 0
		for _, part := range split(candidates, guess) {
			largest = max(largest, len(part))
		}
		if largest < least {
			best, least = guess, largest
		}
	}
	return best
}

// games returns a bot's game against each of the candidates.
func (pick bot) games(p Position, candidates []rules.Code) (games [][]rules.Clue) {
	guess := pick(p, candidates)
	if slices.Contains(candidates, guess) {
		games = append(games, p.after(rules.Clue{Guess: guess, Keys: rules.Score(guess, guess)}).Clues)
	}
	for keys, part := range split(candidates, guess) {
		games = append(games, pick.games(p.after(rules.Clue{Guess: guess, Keys: keys}), part)...)
	}
	return games
}

func deviation(values []float64) float64 {
	var sum, squares float64
	for _, v := range values {
		sum, squares = sum+v, squares+v*v
	}
	n := float64(len(values))
	return math.Sqrt(squares/n - sum*sum/n/n)
}

// BenchmarkLuck measures how much of a classic challenge's result is luck, when each game has its own code.
func BenchmarkLuck(b *testing.B) {
	hints, opening := cachedHints{known: map[string]Hint{}}, Position{Board: classic, Left: rules.DefaultMaxGuesses}
	bots := map[string]bot{
		"optimal": func(p Position, _ []rules.Code) rules.Code {
			hint, _ := hints.Hint(b.Context(), p)
			return hint.Guess
		},
		"Knuth":   knuth,
		"example": func(_ Position, candidates []rules.Code) rules.Code { return candidates[0] },
	}
	for b.Loop() {
		scores, costs := map[string][]float64{}, map[string][]float64{} // of each bot, against each code
		for name, pick := range bots {
			for _, clues := range pick.games(opening, everyCode(classic)) {
				turns, err := Review(b.Context(), opening, clues, hints)
				if err != nil {
					b.Fatal(err)
				}
				cost := 0.0
				for _, turn := range turns {
					cost += turn.Cost
				}
				scores[name], costs[name] = append(scores[name], float64(len(clues))), append(costs[name], cost)
			}
			slices.Sort(scores[name])
			slices.Sort(costs[name])
			fmt.Printf("%s: the standard deviation of a game's guesses is %.2f, and of its cost %.2f; its most guesses are %.0f\n",
				name, deviation(scores[name]), deviation(costs[name]), slices.Max(scores[name]))
		}
		reportTrials(b, "score", scores)
		reportTrials(b, "cost", costs) // each bot wins every game, so this is the cost_per_round of grade.mjs
	}
}

func reportTrials(b *testing.B, column string, scores map[string][]float64) {
	const trials = 10_000
	random := rand.New(rand.NewPCG(1, 2))
	total := func(bot string, rounds int) (sum float64) {
		for range rounds {
			sum += scores[bot][random.IntN(len(scores[bot]))]
		}
		return sum
	}
	for _, rounds := range []int{10, 50} {
		wins := 0.0
		for range trials {
			if total("optimal", rounds) < total("Knuth", rounds) {
				wins++
			}
		}
		b.ReportMetric(100*wins/trials, fmt.Sprint(column, "-percent-optimal-beats-Knuth@", rounds))
	}
	spread := 0.0
	for range trials {
		class := make([]float64, 15)
		for i := range class {
			class[i] = total("example", 50)
		}
		spread += slices.Max(class) - slices.Min(class)
	}
	b.ReportMetric(spread/trials/50, column+"-per-round-between-15-equal-bots@50")
}
