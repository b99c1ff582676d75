package imap_test

import (
	"context"
	"fmt"
	"log"
	"net"

	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"

	"github.com/folderkit/folderkit/mailfolders"
	"github.com/folderkit/folderkit/mailfolders/imap"
)

func Example() {
	server := startServer("INBOX", "Sent", "People/Julia Ward")
	defer server.Close()

	source, err := imap.New(imap.Config{
		Address:  "nick@work.example",
		Server:   server.Addr().String(), // such as "imap.fastmail.com:993"
		Security: imap.NoTLS,             // leave this out for a real server
		Password: func(context.Context) (string, error) { return "secret", nil },
	})
	if err != nil {
		log.Panic(err)
	}
	result, err := mailfolders.NewLister(source).List(context.Background(), mailfolders.Options{})
	if err != nil {
		log.Panic(err)
	}
	for _, row := range result.Rows {
		fmt.Printf("%q %q\n", row.Path, row.Role)
	}
	// Output:
	// ["Inbox"] "inbox"
	// ["Sent"] "sent"
	// ["People"] ""
	// ["People" "Julia Ward"] ""
}

// startServer serves these mailboxes from memory, on loopback.
func startServer(mailboxes ...string) net.Listener {
	user := imapmemserver.NewUser("nick@work.example", "secret")
	for _, name := range mailboxes {
		if err := user.Create(name, nil); err != nil {
			log.Panic(err)
		}
	}
	store := imapmemserver.New()
	store.AddUser(user)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Panic(err)
	}
	server := imapserver.New(&imapserver.Options{
		InsecureAuth: true,
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return store.NewSession(), nil, nil
		},
	})
	go func() { _ = server.Serve(listener) }()
	return listener
}
