package record

import (
	"bytes"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
	"codebreaker/internal/store/storetest"
)

func sample(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".hex")
	if err != nil {
		t.Fatal(err)
	}
	data, err := hex.DecodeString(strings.TrimSpace(string(text)))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Users have games like these in their stores. Neither the samples nor what they read as may change.
func TestVersion1ReadsForEver(t *testing.T) {
	classic := rules.Board{Length: 4, Alphabet: "123456", AllowRepeats: true}
	for name, want := range map[string]struct {
		game    rules.Snapshot
		guesses []rules.Code
	}{
		"in-play": {rules.Snapshot{Board: classic, MaxGuesses: 10, Secret: "1234", Played: 2}, []rules.Code{"1122", "2536"}},
		"won":     {rules.Snapshot{Board: classic, MaxGuesses: 10, Secret: "6543", Played: 2, Outcome: rules.Solved}, []rules.Code{"1122", "6543"}},
		"lost": {
			rules.Snapshot{Board: rules.Board{Length: 10, Alphabet: "0123456789"}, MaxGuesses: 1, Secret: "0987654321", Played: 1, Outcome: rules.OutOfGuesses},
			[]rules.Code{"0123456789"},
		},
		"resigned": {rules.Snapshot{Board: rules.Board{Length: 1, Alphabet: "09", AllowRepeats: true}, MaxGuesses: 10000, Secret: "0", Outcome: rules.Resigned}, nil},
	} {
		got, err := DecodeGame(uuid.Nil, sample(t, "v1/"+name))
		if err != nil || got.Game.Snapshot() != want.game || !slices.Equal(storetest.Guesses(got), want.guesses) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
		created := time.Date(2026, 12, 25, 10, 0, 0, 0, time.UTC)
		changed := created.Add(41 * time.Second)
		if !got.CreatedAt.Equal(created) || !got.ChangedAt.Equal(changed) || !got.ExpiresAt.Equal(changed.Add(24*time.Hour)) {
			t.Errorf("%s: times %+v", name, got)
		}
	}
}

// Redis overwrites a header in place, so a stored game would be damaged if a move changed its header's size.
func TestMoveKeepsTheSizeOfAStoredHeader(t *testing.T) {
	for _, name := range []string{"v1/in-play", "v2/daily", "v2/round", "v3/round"} {
		data := sample(t, name)
		h, err := DecodeHeader(uuid.Nil, data)
		game := h.Game
		_, guessErr := game.Guess("1111", rules.NextTurn, nil)
		data = append(data, h.Apply(game, "1111", store.Stamp{ChangedAt: sampleStart, ExpiresAt: sampleStart})...)
		copy(data, h.Encode())
		got, readErr := DecodeGame(uuid.Nil, data)
		if err := errors.Join(err, guessErr, readErr); err != nil || got.Game.Snapshot() != game.Snapshot() {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

var (
	sampleStart     = time.Unix(1798192800, 0) // 2026-12-25T10:00:00Z
	sampleBoard     = rules.Board{Length: 4, Alphabet: "123456", AllowRepeats: true}
	sampleChallenge = uuid.MustParse("7c1d4e52-93b0-4f6a-8d27-5a1e0c9b3f48")
	sampleSeat      = uuid.MustParse("5e8a3b70-1c4d-4f29-b6e3-9d02a7c41f85")
	sampleKey       = store.SigningKey([]byte("0123456789abcdefghijklmnopqrstuv"))
)

// As with version 1, neither these samples nor what they read as may change.
func TestVersion2GamesReadForEver(t *testing.T) {
	expires := sampleStart.Add(24 * time.Hour)
	for name, want := range map[string]struct {
		outcome rules.Outcome
		terms   rules.Terms
		round   *rules.Round
	}{
		"daily":     {terms: rules.Terms{Daily: "2026-12-25", NoHints: true}},
		"timed-out": {outcome: rules.TimedOut, terms: rules.Terms{TimeLimit: 120, Deadline: sampleStart.Add(121 * time.Second)}},
		"round": {
			terms: rules.Terms{NoHints: true, Deadline: sampleStart.Add(time.Hour)},
			round: &rules.Round{Challenge: sampleChallenge, Seat: sampleSeat, Player: "Zoë 🦊", Number: 2, Of: 1000},
		},
	} {
		got, err := DecodeGame(uuid.Nil, sample(t, "v2/"+name))
		game := rules.Snapshot{Board: sampleBoard, MaxGuesses: 10, Secret: "1234", Played: 1, Outcome: want.outcome, Terms: want.terms}
		if err != nil || got.Game.Snapshot() != game || !reflect.DeepEqual(got.Round, want.round) ||
			!slices.Equal(storetest.Guesses(got), []rules.Code{"2536"}) || !got.CreatedAt.Equal(sampleStart) || !got.ExpiresAt.Equal(expires) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestVersion2ChallengesReadForEver(t *testing.T) {
	for name, want := range map[string]rules.ChallengeSettings{
		"own-code": {Settings: rules.Settings{Board: sampleBoard, MaxGuesses: 10, Code: "1234", NoHints: true}, Rounds: 1, SameCodes: true, OpenSeconds: 3600},
		"contest":  {Settings: rules.Settings{Board: rules.Board{Length: 5, Alphabet: rules.Digits}, MaxGuesses: 12, TimeLimit: 60}, Rounds: 1000, OpenSeconds: 3600},
	} {
		got, err := DecodeChallenge(sampleChallenge, sample(t, "v2/challenge-"+name))
		if err != nil || got != (store.Challenge{
			ID: sampleChallenge, Rules: want.Open(sampleStart), Key: sampleKey, CreatedAt: sampleStart, ExpiresAt: sampleStart.Add(25 * time.Hour),
		}) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
	want := rules.Seat{
		Player: "Zoë 🦊", Round: 300, FirstGame: uuid.UUID{1}, LatestGame: uuid.UUID{2}, Earlier: rules.Tally{Wins: 298, GuessesInWins: 70_000},
	}
	if got, err := DecodeSeat(rules.Challenge{}, sample(t, "v2/seat")); err != nil || got.Seat != want || got.Place != 258 {
		t.Errorf("seat: %+v, %v", got, err)
	}
	if got, err := DecodeKey(sample(t, "v2/daily-key")); err != nil || got != sampleKey {
		t.Errorf("key: %x, %v", got, err)
	}
}

func TestSamplesAreWrittenByteForByte(t *testing.T) {
	check := func(name string, written []byte, err error) {
		if err != nil || len(written) == 0 || !bytes.HasPrefix(sample(t, name), written) {
			t.Errorf("%s is written as %x, %v", name, written, err)
		}
	}
	for _, name := range []string{"v1/in-play", "v1/won", "v1/lost", "v1/resigned", "v3/round", "v3/hard-mode"} {
		header, err := DecodeHeader(uuid.Nil, sample(t, name))
		check(name, header.Encode(), err)
	}
	for _, name := range []string{"v3/challenge-hosted", "v3/challenge-hard-mode", "v3/challenge-closed"} {
		challenge, err := DecodeChallenge(uuid.Nil, sample(t, name))
		check(name, EncodeChallenge(challenge), err)
	}
	challenge, seat, _ := hostedSamples()
	check("v3/seat", EncodeSeat(challenge.Rules, seat), nil)
}

func TestVersion2IsWrittenBackAsVersion3(t *testing.T) {
	header, _ := DecodeHeader(uuid.Nil, sample(t, "v2/round"))
	challenge, _ := DecodeChallenge(uuid.Nil, sample(t, "v2/challenge-contest"))
	seat, _ := DecodeSeat(challenge.Rules, sample(t, "v2/seat"))
	for name, pair := range map[string][2][]byte{
		"game":      {sample(t, "v2/round")[:header.Size()], header.Encode()},
		"challenge": {sample(t, "v2/challenge-contest"), EncodeChallenge(challenge)},
		"seat":      {sample(t, "v2/seat")[placeSize:], EncodeSeat(challenge.Rules, seat)[placeSize:]},
		"key":       {sample(t, "v2/daily-key"), EncodeKey(sampleKey)},
	} {
		stored, written := pair[0], pair[1]
		if want := appendChecksum(append([]byte{version3}, stored[1:len(stored)-crc32.Size]...)); !bytes.Equal(written, want) {
			t.Errorf("the %s is written as %x, want %x", name, written, want)
		}
	}
}

func hostedSamples() (store.Challenge, PlacedSeat, rules.Round) {
	challenge := rules.ChallengeSettings{
		Settings: rules.Settings{Board: sampleBoard, MaxGuesses: 10, TimeLimit: 60},
		Rounds:   1000, OpenSeconds: 3600, Hosted: true, WaitForStart: true,
	}.Open(sampleStart)
	challenge.Start(0, sampleStart.Add(time.Minute))
	challenge.SetLocked(true)
	challenge.Close(sampleStart.Add(10 * time.Minute))
	challenge.SetNext(uuid.UUID{4})
	seat := rules.Seat{
		Player: "Zoë 🦊", Round: 2, FirstGame: uuid.UUID{1}, LatestGame: uuid.UUID{2}, Request: uuid.UUID{3}, Earlier: rules.Tally{Wins: 1, GuessesInWins: 5},
	}
	return store.Challenge{ID: sampleChallenge, Rules: challenge, Key: sampleKey, CreatedAt: sampleStart, ExpiresAt: sampleStart.Add(25 * time.Hour)},
		PlacedSeat{seat, 70_000},
		rules.Round{Challenge: sampleChallenge, Seat: sampleSeat, Player: seat.Player, Number: 2, Of: 1000, FirstGame: seat.FirstGame}
}

// As with the earlier versions, neither these samples nor what they read as may change.
func TestVersion3ReadsForEver(t *testing.T) {
	challenge, seat, round := hostedSamples()
	if got, err := DecodeChallenge(sampleChallenge, sample(t, "v3/challenge-hosted")); err != nil || got != challenge {
		t.Errorf("challenge: %+v, %v", got, err)
	}
	if got, err := DecodeSeat(challenge.Rules, sample(t, "v3/seat")); err != nil || got != seat {
		t.Errorf("seat: %+v, %v", got, err)
	}
	want := rules.Snapshot{Board: sampleBoard, MaxGuesses: 10, Secret: "1234", Played: 1, Terms: rules.Terms{TimeLimit: 60, Deadline: sampleStart.Add(time.Minute)}}
	if got, err := DecodeGame(uuid.Nil, sample(t, "v3/round")); err != nil || got.Game.Snapshot() != want || *got.Round != round ||
		!slices.Equal(storetest.Guesses(got), []rules.Code{"2536"}) {
		t.Errorf("round: %+v, %v", got, err)
	}
	want.Terms = rules.Terms{HardMode: true}
	if got, err := DecodeGame(uuid.Nil, sample(t, "v3/hard-mode")); err != nil || got.Game.Snapshot() != want || got.Round != nil {
		t.Errorf("hard mode: %+v, %v", got, err)
	}
	hard := rules.ChallengeSettings{Settings: rules.Settings{Board: sampleBoard, MaxGuesses: 10, HardMode: true}, Rounds: 1, OpenSeconds: 3600}
	if got, err := DecodeChallenge(sampleChallenge, sample(t, "v3/challenge-hard-mode")); err != nil || got.Rules != hard.Open(sampleStart) {
		t.Errorf("challenge in hard mode: %+v, %v", got, err)
	}
	closed := hard.Open(sampleStart)
	closed.Close(sampleStart.Add(2 * time.Hour))
	if got, err := DecodeChallenge(sampleChallenge, sample(t, "v3/challenge-closed")); err != nil || got.Rules != closed {
		t.Errorf("closed challenge without a host: %+v, %v", got, err)
	}
}

func TestDamageNeverReads(t *testing.T) {
	game := func(data []byte) error { _, err := DecodeGame(uuid.Nil, data); return err }
	for name, decode := range map[string]func([]byte) error{
		"v1/in-play": game, "v2/timed-out": game, "v2/round": game, "v3/round": game,
		"v3/challenge-hosted":  func(data []byte) error { _, err := DecodeChallenge(uuid.Nil, data); return err },
		"v2/challenge-contest": func(data []byte) error { _, err := DecodeChallenge(uuid.Nil, data); return err },
		"v2/daily-key":         func(data []byte) error { _, err := DecodeKey(data); return err },
	} {
		whole := sample(t, name)
		for i := range whole {
			damaged := [][]byte{whole[:i]}
			for bit := range 8 {
				flipped := bytes.Clone(whole)
				flipped[i] ^= 1 << bit
				damaged = append(damaged, flipped)
			}
			for _, data := range damaged {
				if err := decode(data); !errors.Is(err, store.ErrUnreadable) {
					t.Errorf("%s as %x: %v", name, data, err)
				}
			}
		}
	}
	for name, data := range map[string][]byte{
		"a byte too many":    append(sample(t, "v1/in-play"), '1'),
		"an impossible game": new(Header).Encode(),
		"an unknown flag":    appendChecksum(slices.Replace(sample(t, "v2/daily")[:80], 56, 57, 0x80)),
	} {
		if _, err := DecodeGame(uuid.Nil, data); !errors.Is(err, store.ErrUnreadable) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
