package filestore

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"codebreaker/internal/rules"
	"codebreaker/internal/store/storetest"
)

func challengeWith(t *testing.T, s *Store, player rules.Name) uuid.UUID {
	id := storetest.OpenChallenge(t, s, rules.ChallengeOptions{Hosted: new(true)}).ID
	_, _, err := s.UpdateChallenge(t.Context(), id, uuid.New(), storetest.Join(player))
	check(t, err, nil)
	return id
}

func newestBackup(s *Store) []byte {
	synctest.Wait()
	return must(os.ReadFile(s.lastBackup.Load().path))
}

func TestBackupHasNoDeletedNameAndNoFreeRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run(t, configWithBackups(t), func(s *Store) {
			s.db.NoSync = true
			challengeWith(t, s, "Adelheid")
			var deleted []uuid.UUID
			for range 300 {
				deleted = append(deleted, challengeWith(t, s, "Bartholomew"))
			}
			for _, id := range deleted {
				check(t, s.DeleteChallenge(t.Context(), id), nil)
			}
			time.Sleep(time.Minute)
			backup := newestBackup(s)
			if !bytes.Contains(backup, []byte("Adelheid")) || bytes.Contains(backup, []byte("Bartholomew")) {
				t.Error("the backup has the wrong names")
			}
			if pages := len(backup) / pageSize; pages > 10 {
				t.Errorf("the backup of one challenge has %d pages", pages)
			}
		})
	})
}

func TestBackupHasNothingThatHasExpired(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		config.BackupEvery = 10 * time.Second // sooner than the next sweep
		run(t, config, func(s *Store) {
			id := storetest.CreateFor(t, s, endless, time.Second)
			time.Sleep(10 * time.Second)
			if bytes.Contains(newestBackup(s), id[:]) {
				t.Error("the backup has the game")
			}
		})
	})
}

func TestBackupIsWholeWithEitherMetaPageDamaged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		run(t, configWithBackups(t), func(s *Store) {
			storetest.Create(t, s, endless)
			time.Sleep(time.Minute)
			for page := range 2 {
				const inMeta = 64
				backup, path := newestBackup(s), newPath(t)
				backup[page*pageSize+inMeta] ^= 1
				check(t, os.WriteFile(path, backup, ownerOnly), nil)
				if report, err := checkFile(path); err != nil || report.liveGames != 1 {
					t.Errorf("meta page %d: %+v, %v", page, report, err)
				}
			}
		})
	})
}

func TestBackupThatCannotBeCompactedSaysSo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := configWithBackups(t)
		check(t, os.MkdirAll(config.Path+".compact.tmp/in the way", 0o700), nil)
		if log := run(t, config, sleep(0)); !strings.Contains(log, "may hold deleted names") {
			t.Error(log)
		}
		expectFiles(t, config.BackupDir, "games-20000101T000000Z-*.db")
	})
}
