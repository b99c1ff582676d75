package sqlitestore

import (
	"context"
	"database/sql"
	"errors"
)

// Cached implements [smm.CatalogCache].
func (s *Store) Cached(ctx context.Context, key string) ([]byte, error) {
	answer, err := one(ctx, s, sql.ErrNoRows, scalar[[]byte], "SELECT answer FROM catalog WHERE key = ?", []byte(key))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return answer, err
}

// Cache implements [smm.CatalogCache].
func (s *Store) Cache(ctx context.Context, key string, answer []byte) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := s.db.Exec("INSERT OR REPLACE INTO catalog VALUES (?, ?)", []byte(key), answer)
	return s.explain(err)
}
