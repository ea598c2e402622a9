package redisstore

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"codebreaker/internal/store"
	"codebreaker/internal/store/record"
)

// dailyKeyName is the one key that never expires.
const dailyKeyName = "codebreaker:daily-key"

// DailyKey implements store.Store. It reads the key each time, so that all
// servers still agree after Redis has lost its data.
func (s *Store) DailyKey(ctx context.Context) (store.SigningKey, error) {
	ctx, cancel := s.withTimeout(ctx)
	defer cancel()
	data, err := s.client.Get(ctx, dailyKeyName).Bytes()
	if errors.Is(err, redis.Nil) {
		key := store.NewSigningKey()
		// With GET, the reply is the key of a writer that came first, or nil if there was none.
		unlessSet := redis.SetArgs{Mode: "NX", Get: true}
		data, err = s.client.SetArgs(ctx, dailyKeyName, record.EncodeKey(key), unlessSet).Bytes()
		if errors.Is(err, redis.Nil) {
			return key, nil
		}
	}
	if err != nil {
		return store.SigningKey{}, translate(err)
	}
	return record.DecodeKey(data)
}
