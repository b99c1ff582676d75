// Tour is a custom MCP host with both of folderkit's tool sets and one tool of its
// own; see host.go. It builds a messy show, some downloads and a Maildir in a
// temporary folder, starts the host, and plays the assistant through a real MCP
// client: it tidies the show, files the downloads, undoes both, and lists the mail
// folders. It needs nothing installed, and leaves nothing behind.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
)

// hostVariable tells the copy of this program that is the host where its folders are.
const hostVariable = "FOLDERKIT_TOUR_HOST"

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 {
		fmt.Println("Usage: tour\n\nTidies a messy show, files downloads, undoes both and lists a Maildir, all in a temporary folder.")
		if arg := os.Args[1]; arg != "-h" && arg != "-help" && arg != "--help" {
			os.Exit(2)
		}
		return
	}
	var err error
	if home := os.Getenv(hostVariable); home != "" {
		err = serve(context.Background(), home)
	} else {
		err = run(context.Background(), os.Stdout)
	}
	if err != nil {
		log.Fatal("tour: ", err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	home, err := os.MkdirTemp("", "folderkit-tour-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	if err := furnish(home); err != nil {
		return err
	}
	a, err := connect(ctx, home, out)
	if err != nil {
		return err
	}
	defer a.client.Close()

	media := filepath.Join(home, "media")
	a.say("Before:")
	before := a.listFiles(ctx, media)
	tidying := a.tidy(ctx, filepath.Join(media, "TV", messyShow))
	filing := a.file(ctx, media)
	a.say("\nAfter:")
	a.listFiles(ctx, media)
	a.undo(ctx, filing)
	a.undo(ctx, tidying)
	a.compare(ctx, media, before)
	a.listMail(ctx)
	return a.err
}
