package main

import (
	"time"

	"codebreaker/internal/coach"
	"codebreaker/internal/store/redisstore"
)

// timeouts are all the limits on how long the server waits. They have no flags, and only tests change them.
type timeouts struct {
	Read, Write time.Duration // of a request and its reply
	DrainGrace  time.Duration // how long an open connection may still send a request once draining starts
	Healthcheck time.Duration
	Disk        time.Duration // how long a request waits for the file store
	LastBackup  time.Duration // how long a stop waits for its backup
	Coach       coach.Timeouts
	Redis       redisstore.Timeouts
}

var defaultTimeouts = timeouts{
	Read:        10 * time.Second,
	Write:       25 * time.Second,
	DrainGrace:  time.Second,
	Healthcheck: 2 * time.Second,
	Disk:        5 * time.Second,
	LastBackup:  8 * time.Second, // with the grace, this fits in the 10 seconds that Docker allows
	// The total is below the write timeout, so that a refusal still reaches the client.
	Coach: coach.Timeouts{Queue: 5 * time.Second, Total: 20 * time.Second},
	// A request fails within a second when Redis is frozen.
	Redis: redisstore.Timeouts{Open: 3 * time.Second, Call: 800 * time.Millisecond},
}
