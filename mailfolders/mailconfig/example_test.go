package mailconfig_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/mailconfig"
)

func ExampleLoad() {
	config, err := mailconfig.Load("testdata/mail.toml") // or "" for the person's own
	if err != nil {
		log.Fatal(err)
	}
	config.Lister.Advise = func(p mailfolders.Problem) string {
		if errors.Is(p, mailfolders.ErrSignInNeeded) {
			return "choose Sign in from the menu" // which calls config.SignIn
		}
		return ""
	}
	result, err := config.Lister.List(context.Background(), mailfolders.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text())
	// Output:
	// Found 3 folders:
	//
	// Inbox (nick@home.example) [inbox]
	// People (nick@home.example)
	// People/Julia (nick@home.example)
}
