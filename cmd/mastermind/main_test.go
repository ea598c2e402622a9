package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/cryptotest"
)

// keyboard types a line at a time and echoes it, as a terminal does.
type keyboard struct {
	lines  []string
	screen io.Writer
}

func (k *keyboard) Read(p []byte) (int, error) {
	if len(k.lines) == 0 {
		return 0, io.EOF
	}
	line := k.lines[0] + "\n"
	k.lines = k.lines[1:]
	_, err := io.WriteString(k.screen, line)
	return copy(p, line), err
}

var typed = regexp.MustCompile(`(?m)\? (.+)$`)

// TestDialogues types what follows each question, and expects the whole screen.
func TestDialogues(t *testing.T) {
	const classic = "Break my code: 4 digits from 123456, repeats allowed. Type hint for a free hint, or quit to give up. After a game, type review to see what each guess cost.\n"
	for _, tc := range []struct{ flags, screen string }{
		{"-code 4312", classic + `What is your guess? 1224
There are 0 exactly right and 3 in the wrong spot.
What is your guess? 4112
There are 3 exactly right and 0 in the wrong spot.
What is your guess? 4132
There are 2 exactly right and 2 in the wrong spot.
What is your guess? 4312
You got it right in 4 turns.
Do you wish to play again (y or n)? n
Games played: 1. Games won: 1. Average guesses in a win: 4.00.
`},
		{"-code 4312", classic + `What is your guess? 431
Your guess has 3 digits; this game needs 4, each one of 123456.
What is your guess? %d
Your guess holds '%'; this game needs 4 digits, each one of 123456.
What is your guess? ۴-3, １.2
You got it right in 1 turn.
Do you wish to play again (y or n)? maybe
Type y to play again, n or quit to stop, or review to see what each guess cost.
Do you wish to play again (y or n)? NO
Games played: 1. Games won: 1. Average guesses in a win: 1.00.
`},
		{"-code 4312 -hard", strings.Replace(classic, " Type hint", " Hard mode: each guess must fit all the clues so far. Type hint", 1) + `What is your guess? 1224
There are 0 exactly right and 3 in the wrong spot.
What is your guess? 3145
That cannot be the code: if the code were 3145, guess 1 (1224) would have earned vv, not vvv (p is exactly right, v is the wrong spot). It costs no turn.
What is your guess? hint
44 codes still fit. Try 2143.
What is your guess? 4312
You got it right in 2 turns.
Do you wish to play again (y or n)? review
Turn  Guess  Right  Wrong spot  Codes left  Cost  Instead
1     1224   0      3           44          0.00  -
2     4312   4      0           1           0.05  2143 (best)
The cost is how many guesses yours added on average.
Do you wish to play again (y or n)? n
Games played: 1. Games won: 1. Average guesses in a win: 2.00.
`},
		{"-code 4312", classic + "What is your guess? 12\x1b[D\x1b[D43" + `
Arrow keys and the like do not work here. Type it again, and correct it with Backspace.
What is your guess? 4312
You got it right in 1 turn.
Do you wish to play again (y or n)? quit
Games played: 1. Games won: 1. Average guesses in a win: 1.00.
`},
		{"-code 4312", classic + `What is your guess? Quit
The code was 4312.
Games played: 1. Games won: 0.
`},
		{"-code 4312", classic + `What is your guess? hint
1296 codes still fit. Try 1123.
What is your guess? 4313
There are 3 exactly right and 0 in the wrong spot.
What is your guess? HINT
20 codes still fit. Try 1253. It cannot be the code, but its answer will tell you more.
What is your guess? 4312
You got it right in 2 turns.
Do you wish to play again (y or n)? n
Games played: 1. Games won: 1. Average guesses in a win: 2.00.
`},
		{"-code 4312", classic + `What is your guess? 1111
There are 1 exactly right and 0 in the wrong spot.
What is your guess? 1111
There are 1 exactly right and 0 in the wrong spot.
What is your guess? 4312
You got it right in 3 turns.
Do you wish to play again (y or n)? Review
Turn  Guess  Right  Wrong spot  Codes left  Cost  Instead
1     1111   1      0           500         0.53  1123 (best)
2     1111   1      0           500         1.00  1223 (best)
3     4312   4      0           1           0.05  1223 (best)
The cost is how many guesses yours added on average.
Do you wish to play again (y or n)? n
Games played: 1. Games won: 1. Average guesses in a win: 3.00.
`},
		{"-code 012 -colors 10 -guesses 1 -repeats=false", `Break my code: 3 digits from 0123456789, no repeats. You have 1 guess. Type hint for a free hint, or quit to give up. After a game, type review to see what each guess cost.
What is your guess? 021
There are 1 exactly right and 2 in the wrong spot.
You are out of guesses. The code was 012.
Do you wish to play again (y or n)? Yes
What is your guess? 1234
Your guess has 4 digits; this game needs 3, each one of 0123456789.
What is your guess? ` + `
Games played: 1. Games won: 0.
`},
	} {
		var screen strings.Builder
		keys := &keyboard{screen: &screen}
		for _, match := range typed.FindAllStringSubmatch(tc.screen, -1) {
			keys.lines = append(keys.lines, match[1])
		}
		if err := run(strings.Fields(tc.flags), keys, &screen); err != nil || screen.String() != tc.screen {
			t.Errorf("%s: %v\n%s\nwant:\n%s", tc.flags, err, &screen, tc.screen)
		}
	}
}

func play(t *testing.T, flags, input string) string {
	t.Helper()
	var out strings.Builder
	if err := run(strings.Fields(flags), strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPipedInput(t *testing.T) {
	const won = "Games played: 1. Games won: 1. Average guesses in a win: 2.00.\n"
	for input, want := range map[string]string{
		"":                            "guess? \nGames played: 0. Games won: 0.\n",
		"1111\n":                      "guess? \nGames played: 1. Games won: 0.\n",
		"1111\n\n4312":                "(y or n)? \n" + won,
		"\uFEFF1111\r\n4312\r\nn\r\n": "(y or n)? " + won,
		strings.Repeat("1", 100_000) + "\n1111\n4312\ny\n": "guess? \n" + won,
	} {
		if got := play(t, "-code 4312", input); !strings.HasSuffix(got, want) {
			t.Errorf("%.30q gives\n%s", input, got)
		}
	}
}

func TestLaterGamesGetNewSecrets(t *testing.T) {
	cryptotest.SetGlobalRandom(t, 1)
	// Each game takes one guess or two. The spare 8 after a quick win is no answer, so it asks again.
	got := play(t, "-alphabet 87 -code 8", strings.Repeat("7\n8\ny\n", 20))
	quick := strings.Count(got, "in 1 turn.")
	if quick == 0 || quick+strings.Count(got, "in 2 turns.") != 20 || !strings.Contains(got, "Games played: 20. Games won: 20. Average guesses in a win: 1.") {
		t.Error(got)
	}
}

func TestFlags(t *testing.T) {
	for flags, want := range map[string]string{
		"":                  "4 digits from 123456,",
		"-pegs 5 -colors 9": "5 digits from 123456789,",
		"-h":                "-pegs length",
	} {
		if got := play(t, flags, ""); !strings.Contains(got, want) {
			t.Errorf("%s gives\n%s", flags, got)
		}
	}
	for flags, want := range map[string]string{
		"-pegs 0":                "-pegs is 0; it must be from 1 to 10",
		"-pegs 7 -repeats=false": "-pegs calls for 7 different digits",
		"-pegs many":             `invalid value "many" for flag -pegs`,
		"-colors 11":             "-colors is 11; it must be from 2 to 10",
		"-colors 6 -alphabet 12": "-alphabet and -colors both",
		"-alphabet rgb":          "-alphabet holds 'r'",
		"-guesses 0":             "-guesses is 0",
		"-code 123 -pegs 4":      "-code has 3 digits",
		"-repeats false":         `"false" is not a flag`,
	} {
		var out strings.Builder
		err := run(strings.Fields(flags), strings.NewReader(""), &out)
		if err == nil || !strings.HasPrefix(err.Error(), want) || out.Len() > 0 {
			t.Errorf("%s: %v, want %s\n%s", flags, err, want, &out)
		}
	}
}

func TestReviewOfALongGameOnALargeBoard(t *testing.T) {
	got := play(t, "-code 1234561", strings.Repeat("1122334\n", 21)+"1234561\nreview\n")
	if !regexp.MustCompile(`\n20 +1122334 .* about 1\.0 +\d{7} \(suggested\)\nThese are the first 20 of 22 turns`).MatchString(got) {
		t.Error(got)
	}
}

func TestReviewNamesTheGuessThatThrewAwayAWin(t *testing.T) {
	got := play(t, "-code 6543 -guesses 10", "1122\n1133\n1144\n1155\n2211\n3311\n1221\n2121\n1212\n6534\nreview\n")
	if !regexp.MustCompile(`\nTurn 9 threw away a chance to win: of the 4 codes that were left, 1212 could still win against 1, and \d{4} against 4\.\n`).MatchString(got) ||
		strings.Count(got, "threw away") != 1 {
		t.Error(got)
	}
}
