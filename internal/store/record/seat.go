package record

import (
	"cmp"
	"encoding/binary"
	"slices"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// seatFields are followed by the ids of the first and the latest game, and the player's name.
// A seat of a hosted challenge has its request after that.
type seatFields struct {
	Version       uint8
	Round, Wins   uint16
	GuessesInWins uint32
}

// A seat's place in the order of joining stands before the sealed part. In a hosted
// challenge it is wider, since removals allow any number of joins.
const (
	placeSize       = 2
	hostedPlaceSize = 4
)

// PlacedSeat is a seat with its place in the order of joining, from 0.
type PlacedSeat struct {
	rules.Seat
	Place int
}

// EncodeSeat returns the bytes of a seat in a challenge, which are none if it is free.
func EncodeSeat(challenge rules.Challenge, seat PlacedSeat) []byte {
	if !seat.Taken() {
		return nil
	}
	fields := seatFields{
		Version:       version3,
		Round:         uint16(seat.Round),
		Wins:          uint16(seat.Earlier.Wins),
		GuessesInWins: uint32(seat.Earlier.GuessesInWins),
	}
	data := appendFields(nil, &fields)
	data = appendIDs(data, seat.FirstGame, seat.LatestGame)
	data = appendName(data, seat.Player)
	place := binary.BigEndian.AppendUint16(nil, uint16(seat.Place))
	if challenge.Settings().Hosted {
		data = append(data, seat.Request[:]...)
		place = binary.BigEndian.AppendUint32(nil, uint32(seat.Place))
	}
	return append(place, appendChecksum(data)...)
}

// DecodeSeat reads a taken seat that EncodeSeat wrote.
func DecodeSeat(challenge rules.Challenge, data []byte) (seat PlacedSeat, err error) {
	hosted := challenge.Settings().Hosted
	size := placeSize
	if hosted {
		size = hostedPlaceSize
	}
	if len(data) < size {
		return PlacedSeat{}, Unreadable("its seat is cut short")
	}
	for _, b := range data[:size] {
		seat.Place = seat.Place<<8 | int(b)
	}
	var fields seatFields
	r := newReader("seat", data[size:], version2)
	r.fields(&fields)
	seat.Seat = rules.Seat{
		FirstGame:  r.id(),
		LatestGame: r.id(),
		Player:     r.name(),
		Round:      int(fields.Round),
		Earlier:    rules.Tally{Wins: int(fields.Wins), GuessesInWins: int(fields.GuessesInWins)},
	}
	if hosted {
		seat.Request = r.id()
	}
	return seat, r.verify(0)
}

// DecodeRoster reads the seats of a challenge, which may come in any order.
func DecodeRoster(challenge store.Challenge, seats [][]byte) store.Roster {
	roster := store.Roster{Challenge: challenge}
	placed := make([]PlacedSeat, 0, len(seats))
	for _, data := range seats {
		seat, err := DecodeSeat(challenge.Rules, data)
		if err != nil {
			roster.Damaged = append(roster.Damaged, err)
			continue
		}
		placed = append(placed, seat)
	}
	slices.SortFunc(placed, func(a, b PlacedSeat) int { return cmp.Compare(a.Place, b.Place) })
	roster.Seats = make([]rules.Seat, len(placed))
	for i, seat := range placed {
		roster.Seats[i] = seat.Seat
	}
	return roster
}
