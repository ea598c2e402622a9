package main

import (
	"errors"
	"flag"
	"fmt"
	"io"

	"codebreaker/internal/rules"
)

const (
	defaultPegs   = rules.DefaultLength
	defaultColors = len(rules.DefaultAlphabet)
)

// parseFlags returns the options of the first game. For -h it writes the help and returns flag.ErrHelp.
func parseFlags(args []string, help io.Writer) (rules.Options, error) {
	flags := flag.NewFlagSet("mastermind", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	colors := flags.Int("colors", defaultColors, "use the digits 1 to `N`; 10 means 0 to 9")
	options := rules.Options{
		Length:       flags.Int("pegs", defaultPegs, "`length` of the code"),
		Alphabet:     flags.String("alphabet", "", "the `digits` to use, in place of -colors"),
		MaxGuesses:   flags.Int("guesses", rules.MaxGuessLimit, "`limit` on the guesses in a game"),
		AllowRepeats: flags.Bool("repeats", true, "allow a digit more than once; turn off with -repeats=false"),
		Code:         flags.String("code", "", "the first game's `secret`, in place of a random one"),
		HardMode:     flags.Bool("hard", false, "hard mode: each guess must fit all the clues so far"),
	}
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(help)
		flags.Usage()
		return options, err
	case err != nil:
		return options, fmt.Errorf("%w; -h lists the flags", err)
	case flags.NArg() > 0:
		return options, fmt.Errorf("%q is not a flag; write each as -name value, a switch as -repeats=false, "+
			"and see -h for the names", flags.Arg(0))
	}

	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if !given["code"] {
		options.Code = nil
	} else if !given["pegs"] {
		options.Length = nil
	}
	if !given["alphabet"] {
		*options.Alphabet, err = alphabetOf(*colors)
	} else if given["colors"] {
		err = errors.New("-alphabet and -colors both choose the digits; give only one")
	}
	return options, err
}

func alphabetOf(colors int) (string, error) {
	switch {
	case colors < rules.MinAlphabetSize || colors > len(rules.Digits):
		return "", fmt.Errorf("-colors is %d; it must be from %d to %d",
			colors, rules.MinAlphabetSize, len(rules.Digits))
	case colors == len(rules.Digits):
		return rules.Digits, nil
	}
	return rules.Digits[1 : 1+colors], nil
}

var flagOfField = map[string]string{
	"length":      "-pegs",
	"alphabet":    "-alphabet",
	"max_guesses": "-guesses",
	"code":        "-code",
}

// makeSecret starts a game. If the options are wrong, it names the flag to blame.
func makeSecret(options rules.Options) (rules.Game, error) {
	game, err := rules.NewGame(options)
	if wrong, ok := errors.AsType[*rules.FieldError](err); ok {
		err = &rules.FieldError{Field: flagOfField[wrong.Field], Problem: wrong.Problem}
	}
	return game, err
}
