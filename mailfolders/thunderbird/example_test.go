package thunderbird_test

import (
	"context"
	"fmt"
	"log"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/thunderbird"
)

func ExampleNew() {
	lister := mailfolders.NewLister(thunderbird.New("testdata/Thunderbird")) // or "" for the person's own
	result, err := lister.List(context.Background(), mailfolders.Options{IncludeCounts: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text())
	// Output:
	// Found 4 folders:
	//
	// Inbox (nick@work.example) [inbox] - 38 emails, 5 unread
	// People (nick@work.example)
	// People/Julia (nick@work.example) - 127 emails
	// Trash (Local Folders) [trash] - 0 emails
}
