package sqlitestore

import (
	"bytes"
	"context"
	"database/sql"
	_ "embed"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/folderkit/folderkit/smm"
)

const (
	// formatVersion covers schema.sql and the names of the fields of
	// renametask.Plan and smm.Metadata, by which gob stores them. A change to
	// either needs a new version, a migration, and a new file in testdata.
	formatVersion = 1

	applicationID = 0x666b6974 // "fkit"

	// A file of up to checkedPages is read through when it is opened. For a larger
	// one that would slow every start, so damage is reported where it is met: each
	// long value carries a checksum.
	checkedPages = 512
)

//go:embed schema.sql
var schema string

// prepareFile checks that the file is one that this version can use, before it
// writes anything, and gives an empty one its tables.
func (s *Store) prepareFile(ctx context.Context) error {
	for {
		if empty, err := s.checkFile(); err != nil || !empty {
			return err
		}
		// Another process may be making the tables, and go on to a long rename.
		attempt, cancel := context.WithTimeout(ctx, 50*time.Millisecond)
		unlock, err := s.Lock(attempt)
		cancel()
		if err == nil {
			defer unlock()
			return s.createTables()
		}
		if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
	}
}

func (s *Store) createTables() error {
	if empty, err := s.checkFile(); err != nil || !empty {
		return err
	}
	// With a write-ahead log, readers do not wait for a writer.
	if _, err := s.db.Exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	return s.transact(func(tx *sql.Tx) error {
		_, err := tx.Exec(fmt.Sprintf("%s PRAGMA application_id = %d; PRAGMA user_version = %d", schema, applicationID, formatVersion))
		return err
	})
}

func (s *Store) checkFile() (empty bool, err error) {
	var id, version, pages, tables int
	err = s.db.QueryRow(`SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version, pragma_page_count`).Scan(&id, &version, &pages, &tables)
	switch {
	case err != nil:
		return false, err
	case version > formatVersion && id == applicationID:
		return false, fmt.Errorf("%w: %s has format %d, and this program reads up to %d; upgrade it, or choose another state folder", ErrNewer, smm.Quote(s.path), version, formatVersion)
	case id == 0 && version == 0 && tables == 0:
		// SQLite takes a file of one byte for an empty database.
		if info, err := os.Stat(s.path); err == nil && info.Size() == 1 {
			return false, damage("it is not a database")
		}
		return true, nil
	case id != applicationID || version != formatVersion:
		return false, damage("it is a database, but not folderkit's")
	case pages > checkedPages:
		return false, nil
	}
	var verdict string
	if err = s.db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err == nil && verdict != "ok" {
		err = damage(strings.Join(strings.Fields(verdict), " "))
	}
	return false, err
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

// encode uses gob rather than JSON, which would mangle a name that is not UTF-8.
func encode[T any](v T) ([]byte, error) {
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(v)
	return seal(buf.Bytes()), err
}

func decode[T any](rows *sql.Rows) (v T, err error) {
	data, err := unseal(rows)
	if err == nil {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&v)
	}
	return v, err
}

// Entries are paths that each end in NUL. A task may have a row for every entry,
// and gob would describe its types anew in each.
func encodeEntries(entries []smm.Rename) []byte {
	size := crc32.Size
	for _, e := range entries {
		size += len(e.From) + len(e.To) + 2
	}
	data := make([]byte, 0, size)
	for _, e := range entries {
		data = append(append(append(append(data, e.From...), 0), e.To...), 0)
	}
	return seal(data)
}

func decodeEntries(rows *sql.Rows) ([]smm.Rename, error) {
	data, err := unseal(rows)
	paths := strings.Split(string(data), "\x00")
	entries := make([]smm.Rename, len(paths)/2)
	for i := range entries {
		entries[i] = smm.Rename{From: paths[2*i], To: paths[2*i+1]}
	}
	return entries, err
}

func seal(data []byte) []byte {
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// unseal returns the row's one value, which is valid until the next row.
func unseal(rows *sql.Rows) ([]byte, error) {
	var data sql.RawBytes
	if err := rows.Scan(&data); err != nil {
		return nil, err
	}
	end := len(data) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, damage("a record does not match its checksum")
	}
	return data[:end], nil
}
