package mailfolders_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/folderkit/folderkit/mailfolders"
)

// webmail is a whole source: it reports what its server said, and no more.
type webmail struct{}

func (webmail) Name() string { return "nick@work.example" }

func (webmail) Folders(context.Context, mailfolders.Query) (mailfolders.Listing, error) {
	return mailfolders.Listing{Folders: []mailfolders.Folder{
		{Path: []string{"People", "Julia Ward"}, Counts: &mailfolders.Counts{Total: 127}},
		{Path: []string{"Deleted Items", "2019"}},
		{Path: []string{"Deleted Items"}, Counts: &mailfolders.Counts{}},
		{Path: []string{"INBOX"}, Role: mailfolders.Inbox, Counts: &mailfolders.Counts{Total: 38, Unread: 5}},
	}}, nil
}

func ExampleLister_List() {
	lister := mailfolders.NewLister(webmail{})
	result, err := lister.List(context.Background(), mailfolders.Options{IncludeCounts: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text())
	// Output:
	// Found 4 folders:
	//
	// Inbox (nick@work.example) [inbox] - 38 emails, 5 unread
	// Deleted Items (nick@work.example) [trash] - 0 emails
	// People (nick@work.example)
	// People/Julia Ward (nick@work.example) - 127 emails
}

func ExampleLister_Names() {
	result, err := mailfolders.NewLister(webmail{}).Names(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", result.Names)
	// Output: ["Inbox" "Deleted Items" "2019" "People" "Julia Ward"]
}

type lockedOut struct{}

func (lockedOut) Name() string { return "nick@home.example" }

func (lockedOut) Folders(context.Context, mailfolders.Query) (mailfolders.Listing, error) {
	return mailfolders.Listing{}, fmt.Errorf("%w: the password has expired", mailfolders.ErrCredentials)
}

func ExampleProblem() {
	result, err := mailfolders.NewLister(lockedOut{}, webmail{}).List(context.Background(), mailfolders.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Rows), "folders")
	for _, p := range result.Problems {
		if errors.Is(p, mailfolders.ErrCredentials) {
			fmt.Println("sign in again as", p.Account)
		}
	}
	// Output:
	// 4 folders
	// sign in again as nick@home.example
}
