package smm

import (
	"context"
	"encoding/json"
	"sync"
	"time"
)

// How long a cached answer is used. A found show and the list of one that has ended
// seldom change. A show that was not found, or is running, soon may.
const (
	settledAge  = 90 * 24 * time.Hour
	changingAge = 8 * 24 * time.Hour // so that a weekly run asks every other week
)

// A cached is an answer as a [CatalogCache] holds it. One that cannot be decoded is
// asked for again, so its form is free to change.
type cached[T any] struct {
	Value   T
	Expires time.Time
}

func (c cached[T]) isFresh() bool { return time.Now().Before(c.Expires) }

// key holds the credit, which tells two catalogues in one cache apart.
func (l *lookup) key(kind, subject string) string {
	return l.catalog.Credit() + "\n" + kind + "\n" + subject
}

func load[T any](l *lookup, key string) (c cached[T], ok bool) {
	data, err := l.cache.Cached(l.ctx, key)
	if err != nil || json.Unmarshal(data, &c) != nil {
		return cached[T]{}, false
	}
	return c, true
}

func keep[T any](l *lookup, key string, value T, settled bool) {
	age := changingAge
	if settled {
		age = settledAge
	}
	if data, err := json.Marshal(cached[T]{Value: value, Expires: time.Now().Add(age)}); err == nil {
		_ = l.cache.Cache(l.ctx, key, data) // costs only another request
	}
}

// ask returns a fresh cached answer, or else the catalogue's, or else an old one.
func ask[T any](l *lookup, key string, call func(context.Context) ([]T, error)) (answer []T, ok bool) {
	old, ok := load[[]T](l, key)
	if old.isFresh() {
		return old.Value, true
	}
	if !l.request(func(ctx context.Context) (err error) {
		answer, err = call(ctx)
		return err
	}) {
		return old.Value, ok
	}
	keep(l, key, answer, len(answer) > 0)
	return answer, true
}

type memoryCache struct{ answers sync.Map }

func (m *memoryCache) Cached(_ context.Context, key string) ([]byte, error) {
	stored, _ := m.answers.Load(key)
	answer, _ := stored.([]byte)
	return answer, nil
}

func (m *memoryCache) Cache(_ context.Context, key string, answer []byte) error {
	m.answers.Store(key, answer)
	return nil
}
