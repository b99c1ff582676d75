// Mailonly lists a Maildir. It imports every mail source and nothing else of folderkit.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/folderkit/folderkit/mailfolders"
	_ "github.com/folderkit/folderkit/mailfolders/graph"
	_ "github.com/folderkit/folderkit/mailfolders/imap"
	"github.com/folderkit/folderkit/mailfolders/maildir"
	_ "github.com/folderkit/folderkit/mailfolders/outlook"
)

func main() {
	result, err := mailfolders.NewLister(maildir.New("me@home.example", os.Args[1])).List(context.Background(), mailfolders.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text())
}
