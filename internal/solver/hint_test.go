package solver

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"codebreaker/internal/rules"
)

func TestScoreIsThatOfTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, b := range everyBoard() {
		numbered := map[reply]rules.Keys{}
		for range 500 {
			x, y := randomCode(random, b), randomCode(random, b)
			got, keys := score(new(pack(x).code(b.Length)), new(pack(y).code(b.Length)), b.Length), rules.Score(x, y)
			if earlier, seen := numbered[got]; got != numberReply(b.Length-keys.Exact, b.Length-keys.Exact-keys.Misplaced) || (got == win) != (x == y) || seen && earlier != keys {
				t.Fatalf("%s against %s is reply %d, but earns %q", x, y, got, keys)
			}
			numbered[got] = keys
		}
	}
}

func candidatesOf(t *testing.T, p Position) (int64, []rules.Code) {
	t.Helper()
	found, err := findCandidates(t.Context(), p.Board, p.Clues)
	if err != nil {
		t.Fatal(err)
	}
	var codes []rules.Code
	for _, c := range found.sample {
		codes = append(codes, c.digits.text(p.Board.Length))
	}
	return found.count, codes
}

func TestCountsMatchBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, b := range everyBoard() {
		for turns := 0; turns < 4 && b.Size() <= 5040; turns++ {
			p := randomPosition(random, b, turns, 1)
			want := bruteForce(p)
			if count, got := candidatesOf(t, p); count != int64(len(want)) || !slices.Equal(got, want) {
				t.Fatalf("%+v: %d candidates, want %d", p, count, len(want))
			}
		}
	}
}

func TestSampleOfALargeBoard(t *testing.T) {
	p := played(board(6, 7), 10, "123456", "112233")
	want := bruteForce(p)
	count, sample := candidatesOf(t, p)
	if count != int64(len(want)) || len(sample) < maxSample/2 || len(sample) > maxSample || len(sample) >= len(want) {
		t.Fatalf("%d of %d candidates, want %d", len(sample), count, len(want))
	}
	for i, c := range sample {
		if !p.allows(c) || i > 0 && c == sample[i-1] {
			t.Fatalf("the sample holds %s wrongly", c)
		}
	}
}

func TestLargestBoardAndLongestHistory(t *testing.T) {
	largest, f := board(10, 10), follower{TB: t}
	// One 0 in any of ten places, and one of nine digits in each of the others.
	if hint := f.best(played(largest, 10, "0123456789", "0000000000")); hint.Candidates != 10*387_420_489 || hint.Optimal {
		t.Errorf("%+v", hint)
	}
	hint := f.best(randomPosition(rand.New(rand.NewPCG(1, 2)), largest, rules.MaxGuessLimit-1, 1))
	if hint.Candidates != 1 || !hint.Possible || !hint.Optimal || hint.Outlook != (Outlook{1, 1, 0}) {
		t.Errorf("%+v", hint)
	}
}

func TestEstimatesFinishGames(t *testing.T) {
	for _, b := range []rules.Board{board(7, 5), noRepeats(board(6, 9))} {
		secrets := []rules.Code{randomCode(rand.New(rand.NewPCG(1, 2)), b)}
		if f := follow(t, Position{Board: b, Left: 10}, secrets); f.Lost > 0 || f.unproven == 0 {
			t.Errorf("%s: %+v", nameOf(b), f)
		}
	}
}

func TestPublishedOptima(t *testing.T) {
	for _, tc := range []struct {
		board rules.Board
		limit int
		total int64
	}{
		{classic, NoLimit, 5625},
		{classic, 5, 5626},
		{noRepeats(classic), NoLimit, 1446},
		{board(2, 6), NoLimit, 132},
		{board(3, 4), NoLimit, 206},
		{board(3, 6), NoLimit, 854},
		{board(4, 4), NoLimit, 905},
		{board(5, 3), NoLimit, 816},
	} {
		f := follow(t, Position{Board: tc.board, Left: tc.limit}, everyCode(tc.board))
		if f.Guesses != tc.total || f.Lost > 0 || f.unproven > 0 {
			t.Errorf("%s within %d: %+v, want %d", nameOf(tc.board), tc.limit, f, tc.total)
		}
	}
}

func TestSmallBoardsAreProven(t *testing.T) {
	for _, b := range []rules.Board{board(3, 7), board(4, 5), board(6, 3), board(1, 10)} {
		opening := Position{Board: b, Left: NoLimit}
		f := follow(t, opening, everyCode(b))
		if promised := f.best(opening).Outlook; f.unproven > 0 || f.Outlook != promised {
			t.Errorf("%s: %+v, but the opening promised %+v", nameOf(b), f, promised)
		}
	}
}

// followEarlyPositions asks for the classic opening and for each position after one guess, up to symmetry.
func followEarlyPositions(t testing.TB, lefts ...int) *follower {
	f := &follower{TB: t}
	for _, left := range lefts {
		f.best(Position{Board: classic, Left: left})
		for _, guess := range []rules.Code{"1111", "1112", "1122", "1123", "1234"} {
			for keys := range split(everyCode(classic), guess) {
				f.best(Position{Board: classic, Clues: []rules.Clue{{Guess: guess, Keys: keys}}, Left: left})
			}
		}
	}
	return f
}

func TestClassicIsProvenWithFewGuessesLeft(t *testing.T) {
	if f := followEarlyPositions(t, 1, 2, 3, 4); f.unproven > 0 {
		t.Errorf("%d hints are not proven", f.unproven)
	}
}

// The longest classic search. Its symmetries miss more or fewer equal guesses, by how its digits are named.
func TestHardestClassicPositionIsProvenUnderAnyName(t *testing.T) {
	for _, guess := range []rules.Code{"1234", "1523", "1642", "2531"} {
		p := Position{Board: classic, Clues: []rules.Clue{{Guess: guess, Keys: rules.Keys{Misplaced: 2}}}, Left: 4}
		if hint := (&follower{TB: t}).best(p); !hint.Optimal {
			t.Errorf("after %s: %+v", guess, hint)
		}
	}
}

// naive tries every guess at every step, with no bound and no symmetry.
type naive struct {
	guesses []rules.Code // nil in hard mode, where they are the secrets that remain
	known   map[string]effort
}

func (n naive) best(secrets []rules.Code, left int) effort {
	if left = min(left, len(secrets)); left == 0 {
		return effort(len(secrets)) * penalty
	}
	key := string(rune(left))
	for _, secret := range secrets {
		key += string(secret)
	}
	if _, known := n.known[key]; !known {
		best := n.after(secrets[0], secrets, left)
		guesses := n.guesses
		if guesses == nil {
			guesses = secrets
		}
		for _, guess := range guesses {
			best = min(best, n.after(guess, secrets, left))
		}
		n.known[key] = best
	}
	return n.known[key]
}

func (n naive) after(guess rules.Code, secrets []rules.Code, left int) effort {
	total := effort(len(secrets))
	for _, part := range split(secrets, guess) {
		total += n.best(part, left-1)
	}
	return total
}

func effortOf(o Outlook) effort { return effort(o.Guesses) + effort(o.Lost)*penalty }

func TestSearchMatchesANaiveOne(t *testing.T) {
	random, f := rand.New(rand.NewPCG(1, 2)), follower{TB: t}
	for _, b := range []rules.Board{board(1, 6), board(2, 5), board(3, 3), board(3, 4), board(5, 2), noRepeats(board(3, 5)), noRepeats(board(4, 4))} {
		n := naive{everyCode(b), map[string]effort{}}
		for i := range 30 {
			left, turns := []int{1, 2, 3, 4, NoLimit}[i%5], min(i/5, 1+i%2)
			if turns == 0 && left > 3 && b.Size() > 25 {
				continue // too slow for the naive search
			}
			p := randomPosition(random, b, turns, left)
			secrets, hint := bruteForce(p), f.best(p)
			want := n.best(secrets, p.Left)
			if !hint.Optimal || effortOf(hint.Outlook) != want || n.after(hint.Guess, secrets, p.Left) != want {
				t.Fatalf("%+v: %+v, want an effort of %d", p, hint, want)
			}
			if hint.Possible != slices.Contains(secrets, hint.Guess) || n.best(secrets, hint.depth) != want {
				t.Fatalf("%+v: %+v has the wrong Possible or depth", p, hint)
			}
		}
	}
}

func TestCancelledWorkGivesNoHint(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Best(ctx, Position{Board: classic, Left: 5}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	all := listGuesses(classic)
	s := search{guesses: all, ctx: ctx, steps: smallBoardSteps}
	s.run(Position{Board: classic, Left: 5}, all.codes)
	if spent := smallBoardSteps - s.steps; spent > 10_000_000 {
		t.Errorf("a cancelled search took %d steps", spent)
	}
}

func TestPlayoutsPutTheLimitFirst(t *testing.T) {
	b := board(4, 7)
	found, err := findCandidates(t.Context(), b, nil)
	if err != nil {
		t.Fatal(err)
	}
	all := listGuesses(b)
	openings := all.distinct(all.symmetries(b.Alphabet, nil))
	for left := 2; left <= 6; left++ {
		lost := func(guess code) effort {
			game := playout{length: b.Length, weights: newPartWeights(len(found.sample))}
			total, _ := game.play(guess, slices.Clone(found.sample), slices.Clone(found.sample), left)
			return total / penalty
		}
		chosen, depth := playOutBest(t.Context(), Position{Board: b, Left: left}, found, openings)
		for _, other := range openings {
			if lost(other) < lost(chosen.code(b.Length)) || depth > left {
				t.Errorf("with %d left, %x loses fewer than %x, of depth %d", left, other.digits, chosen, depth)
			}
		}
	}
}

func TestHintsReachTheOptimumOnSevenDigitsWithoutAProof(t *testing.T) {
	b := board(4, 7)
	if f := follow(t, Position{Board: b, Left: NoLimit}, everyCode(b)); f.Guesses != 11228 || f.unproven == 0 {
		t.Errorf("%+v", f)
	}
}
