package record

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store"
)

// Every stored value starts with its format version. Structs follow field by field, big-endian, and a CRC-32 ends them.
const (
	version1 = 1 // a plain game
	version2 = 2 // only read. It is version 3 with fewer flags
	version3 = 3 // everything else
)

func appendFields(data []byte, fields any) []byte {
	data, _ = binary.Append(data, binary.BigEndian, fields) // fails only for a type without a fixed size
	return data
}

func appendIDs(data []byte, first, second uuid.UUID) []byte {
	data = append(data, first[:]...)
	return append(data, second[:]...)
}

func appendName(data []byte, name rules.Name) []byte {
	data = append(data, byte(len(name)))
	return append(data, name...)
}

func appendChecksum(data []byte) []byte {
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// reader reads a value with a checksum from its start. What it returns means nothing unless verify succeeds.
type reader struct {
	what   string // for errors
	data   []byte
	oldest uint8 // the lowest version of this kind of value
	at     int   // past the end of data once a read has failed
}

func newReader(what string, data []byte, oldest uint8) *reader {
	return &reader{what: what, data: data, oldest: oldest}
}

// next returns n bytes, which are zeros if the data has run out.
func (r *reader) next(n int) []byte {
	r.at += n
	if r.at > len(r.data) {
		return make([]byte, n)
	}
	return r.data[r.at-n : r.at]
}

func (r *reader) fields(into any) {
	_, _ = binary.Decode(r.next(binary.Size(into)), binary.BigEndian, into) // cannot run short
}

func (r *reader) id() uuid.UUID { return uuid.UUID(r.next(len(uuid.UUID{}))) }

func (r *reader) name() rules.Name {
	length := r.next(1)[0]
	return rules.Name(r.next(int(length)))
}

// verify checks the version, the checksum after what has been read, and that no spare flag is set.
func (r *reader) verify(unknownFlags uint16) error {
	if len(r.data) > 0 && (r.data[0] < r.oldest || r.data[0] > version3) {
		return Unreadable("its format version is %d, which this server does not know", r.data[0])
	}
	end := r.at
	sum := r.next(crc32.Size)
	isCutShort := r.at > len(r.data)
	if isCutShort || binary.BigEndian.Uint32(sum) != crc32.ChecksumIEEE(r.data[:end]) {
		return Unreadable("its %s fails the checksum", r.what)
	}
	if unknownFlags != 0 {
		return Unreadable("its %s has flags that this server does not know", r.what)
	}
	return nil
}

// Unreadable returns a store.ErrUnreadable with its cause.
func Unreadable(format string, args ...any) error {
	return fmt.Errorf("%w: %w", store.ErrUnreadable, fmt.Errorf(format, args...))
}

func flagIf(set bool, flag uint16) uint16 {
	if set {
		return flag
	}
	return 0
}

// unixOrZero writes a time that is not set as 0.
func unixOrZero(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.Unix()
}

func timeOrZero(unix int64) time.Time {
	if unix == 0 {
		return time.Time{}
	}
	return time.Unix(unix, 0)
}

// pad fills up digits, or a date, with zero bytes.
func pad[T ~string](text T) (padded [10]byte) {
	copy(padded[:], text)
	return padded
}

func unpad(padded [10]byte) string { return string(bytes.TrimRight(padded[:], "\x00")) }
