package play

import (
	"fmt"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// Stored challenges and daily keys give these results, so none of them may change.
func TestDerivationsAreFrozen(t *testing.T) {
	key, id := store.SigningKey{1, 2, 3}, uuid.MustParse("0b6f2c1e-6a0e-4d0b-9a54-3f1c2d7e8a90")
	board := rules.Board{Length: 10, Alphabet: rules.Digits, AllowRepeats: true}
	settings := rules.ChallengeSettings{Settings: rules.Settings{Board: board, MaxGuesses: 10}, Rounds: 2, OpenSeconds: 60}
	ownCodes := store.Challenge{Rules: settings.Open(time.Time{}), Key: key}
	settings.SameCodes = true
	sameCodes := store.Challenge{Rules: settings.Open(time.Time{}), Key: key}
	room := settings
	room.Hosted, room.WaitForStart, room.Locked = true, true, true
	for want, got := range map[string]any{
		"3f2d6b56-dee9-48cd-a630-2e51f579dd8e": requestedGameID(id, settings.Settings),
		"f668ce6b-a914-4b83-a9d8-8d6a27a304c6": requestedChallengeID(id, settings),
		"58ee9763-7b57-4b2f-b895-b558e5f0fda6": seatID("Zoë"),
		"5da4eed5-8d14-459f-9bb3-08540ef9518b": firstGameID(key, seatID("Zoë"), id),
		"51b32f83-383a-4a54-b69e-2c0f02a047be": nextGameID(key, id),
		"0409260289":                           roundCode(sameCodes, 2, id),
		"9127918512":                           roundCode(ownCodes, 2, id),
		"1857504864":                           dailyCode(key, "2026-12-25", board),
		"2cb9e073-93bc-4a8c-851a-57d188f18ce3": requestedGameID(id, rules.Settings{Board: board, MaxGuesses: 10, HardMode: true}),
		"ad08b7c4-1594-48a1-8e7f-c9bb4d7acd1d": requestedChallengeID(id, room),
		"2c97a109-21ce-4af9-baa0-c4adb745665c": joinRequestID(key, seatID("Zoë"), id),
		"1c4bb32c695f81b534a69b0c37920c93":     hostKey(store.Challenge{Rules: room.Open(time.Time{}), Key: key}),
	} {
		if fmt.Sprint(got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
