package play

import (
	"strings"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

// parseRequestID makes up an id if there is none. It takes only the versions that are
// mostly random, since whoever guesses a request's id can have what it made.
func parseRequestID(text *string) (uuid.UUID, error) {
	if text == nil {
		return uuid.New(), nil
	}
	id, err := uuid.Parse(strings.TrimSpace(*text))
	if err != nil || id.Variant() != uuid.RFC4122 || id.Version() != 4 && id.Version() != 7 {
		return uuid.Nil, &rules.FieldError{
			Field:   "request_id",
			Problem: "must be a random UUID, of version 4 or 7; make a new one for each request, such as with crypto.randomUUID() or uuidgen",
		}
	}
	return id, nil
}

// newID returns the id of a new game or challenge: a random one, or one that is
// derived from the request_id and the settings, so that a retry finds it again.
func newID[Settings any](requestID *string, settings Settings, derive func(uuid.UUID, Settings) uuid.UUID) (uuid.UUID, error) {
	if requestID == nil {
		return uuid.New(), nil
	}
	id, err := parseRequestID(requestID)
	return derive(id, settings), err
}
