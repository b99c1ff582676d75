package sourcetest_test

import (
	"fmt"
	"testing"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/sourcetest"
)

func TestMemory(t *testing.T) {
	for _, ordered := range []bool{false, true} {
		t.Run(fmt.Sprint("ordered=", ordered), func(t *testing.T) {
			sourcetest.Run(t, sourcetest.Harness{
				MarksRoles: true, HasContainers: true, KeepsOrder: ordered,
				New: func(_ *testing.T, address string, folders []sourcetest.Folder) mailfolders.Source {
					m := sourcetest.Memory{Address: address, Listing: mailfolders.Listing{Ordered: ordered}}
					for _, f := range folders {
						m.Listing.Folders = append(m.Listing.Folders, mailfolders.Folder{
							Path: f.Path, Role: f.Role, Container: f.Container,
							Counts: &mailfolders.Counts{Total: f.Total, Unread: f.Unread},
						})
					}
					return m
				},
			})
		})
	}
}
