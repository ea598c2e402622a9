package filestore

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"codebreaker/internal/store"
)

const (
	newestKept = 7
	daysKept   = 7
	timeInName = "20060102T150405Z"
)

// timeAndOwner is what stands between the stem and the extension in a backup's name. The owner may be missing.
var timeAndOwner = regexp.MustCompile(`^-(\d{8}T\d{6}Z)(?:-([0-9a-f]{8}))?$`)

// backupFolder is where a store keeps its backups. For a store named games.db, it may hold:
//
//	games-20261226T190400Z-1a2b3c4d.db        a backup
//	games-unfinished-1a2b3c4d.db.tmp1234      a backup that is being written
//
// The hex digits say whose files these are, so stores can share a folder.
// Any call may be slow or hang, so only the start and the backup's own goroutine use the folder.
type backupFolder struct {
	dir             string
	isDefault       bool   // so the store creates it. A named folder that is missing may be a share that is not mounted
	stem, extension string // of the store's name
	owner           string // set once the store is open

	// Tests make these hang or lag.
	createTemp func(dir, pattern string) (*os.File, error)
	readDir    func(dir string) ([]os.DirEntry, error)
}

func backupFolderOf(config Config) backupFolder {
	name := sameOnEverySystem(filepath.Base(config.Path))
	extension := filepath.Ext(name)
	return backupFolder{
		dir:        cmp.Or(config.BackupDir, config.Path+".backups"),
		isDefault:  config.BackupDir == "",
		stem:       strings.TrimSuffix(name, extension),
		extension:  extension,
		createTemp: os.CreateTemp,
		readDir:    os.ReadDir,
	}
}

// sameOnEverySystem undoes what some file systems do to a name: they list ü as u and two dots.
func sameOnEverySystem(name string) string { return norm.NFC.String(name) }

// ownerOf names a store after its daily key, which is made with the store and never changes.
func ownerOf(dailyKey store.SigningKey) string {
	hash := sha256.Sum256(append([]byte("backup owner"), dailyKey[:]...))
	return hex.EncodeToString(hash[:4])
}

// backup is a finished backup of any store of this name.
type backup struct {
	path  string
	time  time.Time
	owner string
}

func (f backupFolder) backupAt(t time.Time) backup {
	t = t.UTC().Truncate(time.Second)
	name := f.stem + "-" + t.Format(timeInName) + "-" + f.owner + f.extension
	return backup{path: filepath.Join(f.dir, name), time: t, owner: f.owner}
}

func (f backupFolder) parseName(name string) (_ backup, isBackup bool) {
	rest, hasStem := strings.CutPrefix(sameOnEverySystem(name), f.stem)
	rest, hasExtension := strings.CutSuffix(rest, f.extension)
	parts := timeAndOwner.FindStringSubmatch(rest)
	if !hasStem || !hasExtension || parts == nil {
		return backup{}, false
	}
	t, err := time.Parse(timeInName, parts[1])
	return backup{path: filepath.Join(f.dir, name), time: t, owner: parts[2]}, err == nil
}

func (f backupFolder) unfinishedPrefix() string {
	return f.stem + "-unfinished-" + f.owner + f.extension + ".tmp"
}

// list returns the backups of all stores of this name, oldest first, and the paths of this store's unfinished ones.
func (f backupFolder) list() (backups []backup, unfinished []string, err error) {
	files, err := f.readDir(f.dir)
	for _, file := range slices.DeleteFunc(files, os.DirEntry.IsDir) {
		if found, isBackup := f.parseName(file.Name()); isBackup {
			backups = append(backups, found)
		} else if strings.HasPrefix(sameOnEverySystem(file.Name()), f.unfinishedPrefix()) {
			unfinished = append(unfinished, filepath.Join(f.dir, file.Name()))
		}
	}
	slices.SortStableFunc(backups, func(a, b backup) int { return a.time.Compare(b.time) })
	return backups, unfinished, err
}

// ownUpTo returns this store's backups up to a time. That leaves out those that a wrong clock has dated later.
func (f backupFolder) ownUpTo(t time.Time, backups []backup) []backup {
	return slices.DeleteFunc(backups, func(b backup) bool { return b.owner != f.owner || b.time.After(t) })
}

// describeNewest says which backup to restore. A file that cannot be read does not tell which are its own.
// It takes the backups oldest first.
func (f backupFolder) describeNewest(backups []backup) string {
	newestOfOwner := map[string]string{}
	for _, b := range backups {
		newestOfOwner[b.owner] = b.path
	}
	paths := slices.Sorted(maps.Values(newestOfOwner))
	if len(paths) > 1 {
		return "the backups of its name seem to belong to several stores, so take care to choose one of its own; " +
			"the newest of each are " + strings.Join(paths, " and ")
	}
	if f.isDefault {
		return "the newest backup is " + paths[0]
	}
	return "unless another store of this name shares the folder, the newest backup is " + paths[0]
}

func (f backupFolder) createIfDefault() error {
	if !f.isDefault {
		return nil
	}
	if err := os.Mkdir(f.dir, 0o700); !errors.Is(err, fs.ErrExist) {
		syncFolder(filepath.Dir(f.dir))
		return err
	}
	return nil
}

// prepare fails unless a backup can be written.
func (f backupFolder) prepare() error {
	if err := f.createIfDefault(); err != nil {
		return err
	}
	file, err := os.CreateTemp(f.dir, "")
	if err != nil {
		return err
	}
	return cmp.Or(file.Close(), os.Remove(file.Name()))
}

// write saves a backup, which gets its name only once it is whole and synced.
func (f backupFolder) write(b backup, content io.Reader) error {
	file, err := f.createTemp(f.dir, f.unfinishedPrefix()) // only the owner can read this file
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(copyAndSync(file, content), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), b.path); err != nil {
		return err
	}
	syncFolder(f.dir)
	return nil
}

const pieceBytes = 4 << 20

// copyAndSync syncs piece by piece. On the store's own disk, one sync of a whole backup would hold up every move.
func copyAndSync(file *os.File, content io.Reader) error {
	for {
		_, err := io.CopyN(file, content, pieceBytes)
		if errors.Is(err, io.EOF) {
			return file.Sync()
		}
		if err := cmp.Or(err, file.Sync()); err != nil {
			return err
		}
	}
}

// outdated returns the paths of those backups that are neither among the newest, nor the last
// of one of the latest days. It takes the backups oldest first.
func outdated(backups []backup) (paths []string) {
	days := map[string]bool{}
	for i, b := range slices.Backward(backups) {
		day := b.time.Format(time.DateOnly)
		isLastOfItsDay := !days[day]
		days[day] = true
		isAmongNewest := i >= len(backups)-newestKept
		if !isAmongNewest && (!isLastOfItsDay || len(days) > daysKept) {
			paths = append(paths, b.path)
		}
	}
	return paths
}

// removeAll goes on after an error. A file that is gone is none, since a listing may lag behind.
func removeAll(paths []string) (firstErr error) {
	for _, path := range paths {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			firstErr = cmp.Or(firstErr, err)
		}
	}
	return firstErr
}
