package maildir_test

import (
	"context"
	"fmt"
	"log"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/maildir"
)

func ExampleNew() {
	lister := mailfolders.NewLister(maildir.New("nick@home.example", "testdata/Maildir"))
	result, err := lister.List(context.Background(), mailfolders.Options{IncludeCounts: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text())
	// Output:
	// Found 3 folders:
	//
	// Inbox (nick@home.example) [inbox] - 2 emails, 1 unread
	// People (nick@home.example)
	// People/Julia (nick@home.example) - 1 emails
}
