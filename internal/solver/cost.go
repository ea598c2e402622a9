package solver

import (
	"math"
	"slices"

	"codebreaker/internal/rules"
)

// estimateCost is the guesses that one guess adds against another in a counted position,
// judged by the sizes of their parts and without regard to the limit.
func estimateCost(at Position, played, best rules.Code) float64 {
	found, length := *at.counted, len(played)
	playedParts := partition(new(pack(played).code(length)), found.sample, length)
	bestParts := partition(new(pack(best).code(length)), found.sample, length)
	if int(slices.Max(playedParts.open(length))) == len(found.sample) {
		return 1 // it tells nothing, so it wastes exactly a turn
	}
	cost := max(0, guessesAfter(playedParts, found, length)-guessesAfter(bestParts, found, length))
	if !at.HardMode {
		cost = min(cost, 1) // at worst, the answer can be ignored
	}
	return math.Round(100*cost) / 100 // rounding keeps the result the same on every machine
}

// guessesAfter can be off by a whole guess on long codes. Only the difference of two is of use.
func guessesAfter(sizes partSizes, found candidates, length int) (guesses float64) {
	for _, size := range sizes.open(length) {
		if share := float64(size) / float64(len(found.sample)); size > 0 {
			guesses += share * guessesFor(share*float64(found.count), length)
		}
	}
	return guesses
}

// guessesFor is about how many guesses n candidates take: 2 − 1/n if one guess tells
// them all apart, and more as they outnumber the replies.
func guessesFor(n float64, length int) float64 {
	const fitted = 1.5 // this factor was fitted to exact costs
	replies := float64(replyKinds(length) - 1)
	return 2 - 1/n + fitted*math.Log1p(max(n-2, 0)/replies)/math.Log(replies)
}
