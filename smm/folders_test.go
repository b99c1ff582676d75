package smm_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/folderkit/folderkit/renametask/storetest"
	"github.com/folderkit/folderkit/smm"
	"github.com/folderkit/folderkit/smm/smmtest"
)

func TestFoldersNamesTheRootsThatFail(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		good, hung, locked := smmtest.Path("/good"), smmtest.Path("/hung"), smmtest.Path("/locked")
		mem, answer := smmtest.NewMem(good, hung, locked), make(chan struct{})
		defer close(answer)
		mem.WriteTree(good, smmtest.Tree{"Ebb/a.mkv": "a"})
		library := smm.NewLibrary(mem)
		mem.Before = func(_, path string) error {
			switch path {
			case hung:
				<-answer
			case locked:
				return fs.ErrPermission
			}
			return nil
		}
		got, err := library.Folders(t.Context(), storetest.NewMem())
		if err != nil || len(got) != 3 || got[0].Problem != "" {
			t.Fatalf("got %v, %v", got, err)
		}
		if !strings.Contains(got[1].Problem, "does not answer") || !strings.Contains(got[2].Problem, "permission") {
			t.Errorf("got %v", got)
		}
	})
}
