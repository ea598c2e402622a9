package filestore

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"codebreaker/internal/store"
)

const (
	backupsKept = 7
	timeInName  = "20060102T150405Z"
)

var markerSuffix = regexp.MustCompile(`^\.owner-[0-9a-f]{16}$`)

// backupFolder is where a store keeps its backups. For a store named games.db, it may hold:
//
//	games-20261226T190400Z.db        a backup
//	games-unfinished.db.tmp1234      a backup that is being written
//	games.db.owner-0123456789abcdef  an empty marker, which says whose backups these are
//
// Any call may be slow or hang, so only the start and the backup's own goroutine use the folder.
type backupFolder struct {
	dir             string
	stem, extension string // of the store's name
	ownMarker       string // a path, which ownedBy sets

	createTemp func(dir, pattern string) (*os.File, error) // os.CreateTemp, which tests make hang
}

func backupFolderOf(config Config) backupFolder {
	extension := filepath.Ext(config.Path)
	stem := strings.TrimSuffix(filepath.Base(config.Path), extension)
	return backupFolder{dir: config.BackupDir, stem: stem, extension: extension, createTemp: os.CreateTemp}
}

func (f backupFolder) storeName() string { return f.stem + f.extension }

// ownedBy names the marker after the daily key, which is made with a store and never changes.
func (f backupFolder) ownedBy(dailyKey store.SigningKey) backupFolder {
	hash := sha256.Sum256(append([]byte("backup owner"), dailyKey[:]...))
	f.ownMarker = filepath.Join(f.dir, f.storeName()+".owner-"+hex.EncodeToString(hash[:8]))
	return f
}

func (f backupFolder) pathAt(t time.Time) string {
	return filepath.Join(f.dir, f.stem+"-"+t.UTC().Format(timeInName)+f.extension)
}

// timeOf reads the time in the name of a backup.
func (f backupFolder) timeOf(name string) (t time.Time, isBackup bool) {
	t, err := time.Parse(timeInName, strings.TrimSuffix(strings.TrimPrefix(name, f.stem+"-"), f.extension))
	return t, err == nil && name == filepath.Base(f.pathAt(t))
}

func (f backupFolder) isMarker(name string) bool {
	suffix, found := strings.CutPrefix(name, f.storeName())
	return found && markerSuffix.MatchString(suffix)
}

func (f backupFolder) unfinishedPrefix() string { return f.stem + "-unfinished" + f.extension + ".tmp" }

func (f backupFolder) checkWritable() error {
	file, err := os.CreateTemp(f.dir, "")
	if err != nil {
		return err
	}
	return cmp.Or(file.Close(), os.Remove(file.Name()))
}

// folderListing is what a folder holds under one store's name.
type folderListing struct {
	backups    []time.Time // oldest first
	markers    []string    // paths
	unfinished []string    // paths
}

// pastBackups leaves out the backups that a wrong clock has dated in the future.
func (l folderListing) pastBackups() []time.Time {
	return slices.DeleteFunc(slices.Clone(l.backups), time.Now().Before)
}

func (f backupFolder) list() (found folderListing, err error) {
	files, err := os.ReadDir(f.dir) // sorted by name, and so by time
	if err != nil {
		return folderListing{}, err
	}
	for _, file := range slices.DeleteFunc(files, os.DirEntry.IsDir) {
		name := file.Name()
		if t, isBackup := f.timeOf(name); isBackup {
			found.backups = append(found.backups, t)
		} else if f.isMarker(name) {
			found.markers = append(found.markers, filepath.Join(f.dir, name))
		} else if strings.HasPrefix(name, f.unfinishedPrefix()) {
			found.unfinished = append(found.unfinished, filepath.Join(f.dir, name))
		}
	}
	return found, nil
}

// claim lists the folder and marks it as this store's. It fails if the backups in it are another store's.
func (f backupFolder) claim() (folderListing, error) {
	found, err := f.list()
	if err != nil {
		return folderListing{}, err
	}
	for _, marker := range found.markers {
		if marker == f.ownMarker {
			continue
		}
		if len(found.backups) > 0 {
			return folderListing{}, fmt.Errorf("the folder holds the backups of another store named %s; "+
				"choose another folder, or delete %s to let this store replace those backups", f.storeName(), marker)
		}
		if err := os.Remove(marker); err != nil {
			return folderListing{}, err
		}
	}
	if !slices.Contains(found.markers, f.ownMarker) {
		err = os.WriteFile(f.ownMarker, nil, ownerOnly)
	}
	return found, err
}

// add writes a backup, and then deletes the oldest ones. The backup gets its name only once it is whole and synced.
func (f backupFolder) add(t time.Time, content io.Reader) error {
	file, err := f.createTemp(f.dir, f.unfinishedPrefix()) // only the owner can read this file
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = io.Copy(file, content)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if _, err := f.claim(); err != nil { // check the owner again, since the copy may have taken long
		return err
	}
	if err := os.Rename(file.Name(), f.pathAt(t)); err != nil {
		return err
	}
	syncFolder(f.dir)
	found, err := f.list()
	backups := found.pastBackups()
	for _, old := range backups[:max(0, len(backups)-backupsKept)] {
		err = cmp.Or(err, os.Remove(f.pathAt(old)))
	}
	return err
}
