package play

import (
	"strings"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
)

// ParseID reads an id, or returns uuid.Nil, which no game or challenge has.
func ParseID(text string) uuid.UUID {
	id, err := uuid.Parse(text)
	// Parse takes any two characters in the place of braces around an id. Validate does not.
	if err != nil || uuid.Validate(text) != nil {
		return uuid.Nil
	}
	return id
}

// parseRequestID makes up an id if there is none. It takes only the versions that are
// mostly random, since whoever guesses a request's id can have what it made.
func parseRequestID(text *string) (uuid.UUID, error) {
	if text == nil {
		return uuid.New(), nil
	}
	id := ParseID(strings.TrimSpace(*text))
	isRandom := id.Version() == 4 || id.Version() == 7
	if id.Variant() != uuid.RFC4122 || !isRandom {
		return uuid.Nil, &rules.FieldError{
			Field: "request_id",
			Problem: "must be a random UUID, of version 4 or 7; " +
				"make a new one for each request, such as with crypto.randomUUID() or uuidgen",
		}
	}
	return id, nil
}

// newID returns the id of a new game or challenge: a random one, or one that is
// derived from the request_id and the settings, so that a retry finds it again.
func newID[Settings any](
	requestID *string, settings Settings, derive func(uuid.UUID, Settings) uuid.UUID,
) (uuid.UUID, error) {
	if requestID == nil {
		return uuid.New(), nil
	}
	id, err := parseRequestID(requestID)
	return derive(id, settings), err
}
