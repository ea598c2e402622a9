package record

import (
	"crypto/rand"
	"hash/crc32"
	"slices"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// A game is a header with a checksum, and then a move for each guess. A move is the guess's
// digits and a random token.
const tokenSize = 5

// MaxHeaderSize is enough bytes for any header. A hosted round whose player has the longest name takes 265.
const MaxHeaderSize = 272

// MaxHardModeSize is enough bytes for a whole game in hard mode, whose clues leave no guess to play after
// length × (digits − 1) + 1, which is at most 91.
const MaxHardModeSize = MaxHeaderSize + 91*(rules.MaxLength+tokenSize)

// gameFields start every header.
type gameFields struct {
	Version                   uint8
	Alphabet, Secret          [10]byte
	Length                    uint8
	AllowRepeats              bool
	Outcome                   rules.Outcome
	MaxGuesses, Played        uint16
	Created, Changed, Expires int64 // Unix seconds
	MovesCRC                  uint32
}

// termsFields follow from version 2 on.
type termsFields struct {
	Flags     uint16
	Daily     [10]byte
	TimeLimit uint32
	Deadline  int64 // 0 for none
}

// The flags of a game.
const (
	gameNoHints uint16 = 1 << iota
	gameInChallenge
	gameHosted
	gameHardMode
	allGameFlags = 1<<iota - 1
)

// roundFields follow with gameInChallenge, and after them the ids of the challenge and the seat, and
// the name. With gameHosted, the id of the seat's first game comes last.
type roundFields struct{ Number, Of uint16 }

// Header is all of a stored game but its moves. A move never changes its size.
type Header struct {
	store.State
	movesCRC uint32
	size     int // 0 until the header has been encoded or decoded
}

// NewHeader returns the header of a game without moves.
func NewHeader(game store.State) Header { return Header{State: game.Rounded()} }

// Apply changes the header to what a move has made of the game. It returns the
// bytes to append to the moves, which are none if the move played no guess.
func (h *Header) Apply(game rules.Game, guess rules.Code, stamp store.Stamp) []byte {
	h.Game = game
	h.ChangedAt = stamp.ChangedAt
	h.ExpiresAt = stamp.ExpiryOf(game, h.ExpiresAt)
	h.State = h.Rounded()
	if guess == "" {
		return nil
	}
	move := make([]byte, h.MoveSize())
	copy(move, guess)
	rand.Read(move[len(guess):]) // the token
	h.movesCRC = crc32.Update(h.movesCRC, crc32.IEEETable, move)
	return move
}

// Size is the bytes of the header.
func (h *Header) Size() int { return h.size }

// MoveSize is the bytes of one move.
func (h *Header) MoveSize() int { return h.Game.Board().Length + tokenSize }

// GameSize is the bytes of the header and all moves.
func (h *Header) GameSize() int { return h.size + h.Game.Played()*h.MoveSize() }

// Encode returns the bytes of the header.
func (h *Header) Encode() []byte {
	data := appendChecksum(h.fields())
	h.size = len(data)
	return data
}

func (h *Header) fields() []byte {
	s := h.Game.Snapshot()
	game := gameFields{
		Version:      version1,
		Alphabet:     pad(s.Board.Alphabet),
		Secret:       pad(s.Secret),
		Length:       uint8(s.Board.Length),
		AllowRepeats: s.Board.AllowRepeats,
		Outcome:      s.Outcome,
		MaxGuesses:   uint16(s.MaxGuesses),
		Played:       uint16(s.Played),
		Created:      h.CreatedAt.Unix(),
		Changed:      h.ChangedAt.Unix(),
		Expires:      h.ExpiresAt.Unix(),
		MovesCRC:     h.movesCRC,
	}
	data := make([]byte, 0, h.size)
	// A plain game must stay version 1. A move on Redis overwrites the header in place,
	// so a longer one would cover the moves.
	if h.Game.Plain() && h.Round == nil {
		return appendFields(data, &game)
	}

	hosted := h.Round != nil && h.Round.Hosted()
	flags := flagIf(s.Terms.NoHints, gameNoHints) |
		flagIf(h.Round != nil, gameInChallenge) |
		flagIf(hosted, gameHosted) |
		flagIf(s.Terms.HardMode, gameHardMode)
	terms := termsFields{
		Flags:     flags,
		Daily:     pad(s.Terms.Daily),
		TimeLimit: uint32(s.Terms.TimeLimit),
		Deadline:  unixOrZero(s.Terms.Deadline),
	}
	game.Version = version3
	data = appendFields(data, &game)
	data = appendFields(data, &terms)
	if round := h.Round; round != nil {
		data = appendFields(data, &roundFields{uint16(round.Number), uint16(round.Of)})
		data = appendIDs(data, round.Challenge, round.Seat)
		data = appendName(data, round.Player)
	}
	if hosted {
		data = append(data, h.Round.FirstGame[:]...)
	}
	return data
}

// DecodeHeader reads the start of a stored game.
func DecodeHeader(id uuid.UUID, data []byte) (Header, error) {
	var game gameFields
	var terms termsFields
	r := newReader("header", data, version1)
	r.fields(&game)
	if game.Version >= version2 {
		r.fields(&terms)
	}
	state := store.State{
		ID:        id,
		CreatedAt: time.Unix(game.Created, 0),
		ChangedAt: time.Unix(game.Changed, 0),
		ExpiresAt: time.Unix(game.Expires, 0),
	}
	if terms.Flags&gameInChallenge != 0 {
		var round roundFields
		r.fields(&round)
		state.Round = &rules.Round{
			Challenge: r.id(),
			Seat:      r.id(),
			Player:    r.name(),
			Number:    int(round.Number),
			Of:        int(round.Of),
		}
		if terms.Flags&gameHosted != 0 {
			state.Round.FirstGame = r.id()
		}
	}
	err := r.verify(terms.Flags &^ allGameFlags)
	if err != nil {
		return Header{}, err
	}
	if state.Game, err = snapshotOf(game, terms).Restore(); err != nil {
		return Header{}, Unreadable("%w", err)
	}
	return Header{State: state, movesCRC: game.MovesCRC, size: r.at}, nil
}

func snapshotOf(game gameFields, terms termsFields) rules.Snapshot {
	return rules.Snapshot{
		Board: rules.Board{
			Length:       int(game.Length),
			Alphabet:     unpad(game.Alphabet),
			AllowRepeats: game.AllowRepeats,
		},
		MaxGuesses: int(game.MaxGuesses),
		Secret:     rules.Code(unpad(game.Secret)),
		Played:     int(game.Played),
		Outcome:    game.Outcome,
		Terms: rules.Terms{
			Daily:     rules.Date(unpad(terms.Daily)),
			TimeLimit: int(terms.TimeLimit),
			Deadline:  timeOrZero(terms.Deadline),
			NoHints:   terms.Flags&gameNoHints != 0,
			HardMode:  terms.Flags&gameHardMode != 0,
		},
	}
}

// DecodeGame reads a whole stored game.
func DecodeGame(id uuid.UUID, data []byte) (store.Record, error) {
	h, err := DecodeHeader(id, data)
	if err != nil {
		return store.Record{}, err
	}
	history, err := h.DecodeMoves(data[h.size:])
	if err != nil {
		return store.Record{}, err
	}
	return store.Record{State: h.State, History: history}, nil
}

// DecodeMoves reads all that follows the header.
func (h *Header) DecodeMoves(moves []byte) (rules.History, error) {
	if h.size+len(moves) != h.GameSize() || crc32.ChecksumIEEE(moves) != h.movesCRC {
		return rules.History{}, Unreadable("its moves fail the checksum")
	}
	// The tokens are left behind, since a slow client keeps the history in memory for long.
	length := h.Game.Board().Length
	digits := make([]byte, 0, h.Game.Played()*length)
	for move := range slices.Chunk(moves, h.MoveSize()) {
		digits = append(digits, move[:length]...)
	}
	return h.Game.History(digits), nil
}
