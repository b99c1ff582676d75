package sqlitestore

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/folderkit/folderkit/smm"
)

const (
	// formatVersion covers schema.sql and the fields of each record. A change to
	// either needs a new version, a migration, and a new file in testdata.
	formatVersion = 2

	applicationID = 0x666b6974 // "fkit"

	// A file of up to checkedPages is read through when it is opened. For a larger
	// one that would slow every start, so damage is reported where it is met: each
	// long value carries a checksum.
	checkedPages = 512
)

//go:embed schema.sql
var schema string

// prepareFile checks that the file is one that this version can use, before it
// writes anything, and brings an empty or older one to the current format.
func (s *Store) prepareFile(ctx context.Context) error {
	for {
		if version, err := s.checkFile(); err != nil || version == formatVersion {
			return err
		}
		// Another process may be doing the same, and go on to hold the lock.
		attempt, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
		unlock, err := s.Lock(attempt)
		cancel()
		if err == nil {
			defer unlock()
			return s.upgrade()
		}
		if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
}

// upgrade is one transaction, so a file is never between two formats. The caller
// holds the lock, so no program of format 1 is in the middle of a rename.
func (s *Store) upgrade() error {
	version, err := s.checkFile()
	if err != nil || version == formatVersion {
		return err
	}
	// With a write-ahead log, readers do not wait for a writer.
	if _, err := s.db.Exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.transact(func(tx *sql.Tx) error {
		// The store's compiled statements would not see tables that are not yet committed.
		w := writer{tx: tx, run: tx.Exec}
		if version == 1 {
			w.exec(setFormat1Aside + schema)
			w.copyFormat1()
			w.exec(dropFormat1)
		} else {
			w.exec(schema)
		}
		w.exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, formatVersion))
		return w.err
	})
}

// checkFile returns the file's format, or 0 if it is empty.
func (s *Store) checkFile() (version int, err error) {
	var id, pages, tables int
	err = s.db.QueryRow(`SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version, pragma_page_count`).Scan(&id, &version, &pages, &tables)
	switch {
	case err != nil:
		return 0, err
	case version > formatVersion && id == applicationID:
		return 0, fmt.Errorf("%w: %s has format %d, and this program reads up to %d; upgrade it, or choose another state folder", ErrNewer, smm.Quote(s.path), version, formatVersion)
	case id == 0 && version == 0 && tables == 0:
		// SQLite takes a file of one byte for an empty database.
		if info, err := os.Stat(s.path); err == nil && info.Size() == 1 {
			return 0, damage("it is not a database")
		}
		return 0, nil
	case id != applicationID || version < 1:
		return 0, damage("it is a database, but not folderkit's")
	case pages > checkedPages:
		return version, nil
	}
	var verdict string
	if err = s.db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err == nil && verdict != "ok" {
		err = damage(strings.Join(strings.Fields(verdict), " "))
	}
	return version, err
}

// A damage is how the file's contents are wrong.
type damage string

func (d damage) Error() string { return string(d) }

// explain names the file and the next step.
func (s *Store) explain(err error) error {
	_, damaged := errors.AsType[damage](err)
	e, fromSQLite := errors.AsType[*sqlite.Error](err)
	switch {
	case damaged, fromSQLite && (e.Code()&0xff == sqlite3.SQLITE_CORRUPT || e.Code()&0xff == sqlite3.SQLITE_NOTADB):
		return fmt.Errorf("%w: %s: %w; restore it from a backup, or move its folder aside to start with no history", ErrDamaged, smm.Quote(s.path), err)
	case fromSQLite:
		return fmt.Errorf("state file %s: %w; check that its disk is writable and has room", smm.Quote(s.path), err)
	}
	return err
}
