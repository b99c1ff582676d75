package storetest_test

import (
	"testing"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/renametask/storetest"
)

func TestMem(t *testing.T) {
	storetest.TestStore(t, func(*testing.T) (a, b renametask.Store) {
		m := storetest.NewMem()
		return m, m
	})
}
