// Package record is the byte formats in which the file store and the Redis store
// keep games, challenges, seats and the daily key.
//
// Numbers are big-endian, times are Unix seconds, digits are ASCII padded with
// zero bytes, and checksums are CRC-32 (IEEE). Stores may also hold records of
// version 2, which has the layout of version 3.
//
// # A game
//
// A plain game is version 1:
//
//	offset  bytes            holds
//	0       1                the version
//	1       10               the alphabet
//	11      10               the secret
//	21      1                the length
//	22      1                1 if repeats are allowed
//	23      1                the outcome: 0 in play, 1 solved, 2 out of guesses, 3 resigned;
//	                         4 timed out, which a plain game never is
//	24      2                the guess limit
//	26      2                the guesses played
//	28      3 × 8            when it was created, was changed, and expires
//	52      4                the checksum of all moves
//	56      4                the checksum of the bytes before
//	60      length + 5 each  the moves: a guess and a random token
//
// By the token, Redis's script recognizes a write that the client sent again after a lost reply.
//
// Any other game is version 3, which has more before the header's checksum:
//
//	56       2       flags: 1 no hints, 2 in a challenge, 4 hosted, 8 hard mode.
//	                 An unknown flag makes a record unreadable
//	58       10      the daily date
//	68       4       the time limit
//	72       8       the deadline, or 0
//	80       2 × 2   only in a challenge, like the rest: the round, and the number of rounds
//	84       2 × 16  the ids of the challenge and the seat
//	116      1 + n   the length of the player's name, and its UTF-8. A hosted game is stored
//	                 without a name, but keeps one that it has
//	117 + n  16      only if hosted: the id of the seat's first game
//
// # The other records
//
// Each starts with its version, which is 3, and ends with a checksum.
//
// A challenge's settings:
//
//	bytes   holds
//	2       flags: 1 no hints, 2 repeats, 4 same codes, 8 hosted, 16 waits for its start,
//	        32 locked at first, 64 hard mode, 128 closed for good and not hosted
//	10      the alphabet
//	10      the chosen code
//	1       the length
//	2       the guess limit
//	2       the rounds
//	4       the time limit
//	4       the seconds open
//	3 × 8   when it was created, closes, and expires
//	32      the signing key
//	3 × 1   only if hosted, like the rest: locked, started at once, closed for good
//	8       the start, or 0
//	16      the id of the rematch
//
// A seat has its place in the order of joining before its version. The place takes 2 bytes,
// or 4 in a hosted challenge. After the version come:
//
//	bytes   holds
//	2       the round
//	2       the wins before that round
//	4       the guesses in those wins
//	2 × 16  the ids of the first and the latest game
//	1 + n   the length of the player's name, and its UTF-8
//	16      only if hosted: the HMAC of the join's request
//
// The daily key is 32 bytes.
//
// On Redis a game is one string, and so is the daily key. A challenge is one hash, with the field "settings",
// a field for each seat that is named by a hash of the folded name, and if it is hosted the field "joins",
// which counts the places.
package record
