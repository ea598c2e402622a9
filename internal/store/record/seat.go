package record

import (
	"cmp"
	"encoding/binary"
	"slices"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// seatFields are followed by the ids of the first and the latest game, and the player's name.
type seatFields struct {
	Version       uint8
	Round, Wins   uint16
	GuessesInWins uint32
}

// placeSize is the bytes of a seat's place in the order of joining, which stands before the sealed part.
const placeSize = 2

// PlacedSeat is a seat with its place in the order of joining, from 0.
type PlacedSeat struct {
	rules.Seat
	Place int
}

// EncodeSeat returns the bytes of a seat.
func EncodeSeat(seat PlacedSeat) []byte {
	data := appendFields(nil, &seatFields{
		Version: version2, Round: uint16(seat.Round), Wins: uint16(seat.Earlier.Wins), GuessesInWins: uint32(seat.Earlier.GuessesInWins),
	})
	sealed := seal(appendName(appendIDs(data, seat.FirstGame, seat.LatestGame), seat.Player))
	return append(binary.BigEndian.AppendUint16(nil, uint16(seat.Place)), sealed...)
}

// DecodeSeat reads what EncodeSeat wrote.
func DecodeSeat(data []byte) (PlacedSeat, error) {
	if len(data) < placeSize {
		return PlacedSeat{}, Unreadable("its seat is cut short")
	}
	var fields seatFields
	r := newReader("seat", data[placeSize:], version2)
	r.fields(&fields)
	seat := rules.Seat{
		FirstGame: r.id(), LatestGame: r.id(), Player: r.name(),
		Round: int(fields.Round), Earlier: rules.Tally{Wins: int(fields.Wins), GuessesInWins: int(fields.GuessesInWins)},
	}
	return PlacedSeat{seat, int(binary.BigEndian.Uint16(data))}, r.unseal(0)
}

// DecodeRoster reads the seats of a challenge, which may come in any order.
func DecodeRoster(challenge store.Challenge, seats [][]byte) store.Roster {
	roster := store.Roster{Challenge: challenge}
	placed := make([]PlacedSeat, 0, len(seats))
	for _, data := range seats {
		if seat, err := DecodeSeat(data); err != nil {
			roster.Damaged = append(roster.Damaged, err)
		} else {
			placed = append(placed, seat)
		}
	}
	slices.SortFunc(placed, func(a, b PlacedSeat) int { return cmp.Compare(a.Place, b.Place) })
	roster.Seats = make([]rules.Seat, len(placed))
	for i, seat := range placed {
		roster.Seats[i] = seat.Seat
	}
	return roster
}
