// Package mailfolders lists a person's mail folders, and gives the same rows
// whatever keeps the mail.
//
// Make a [Lister] from one [Source] for each account, and call [Lister.List]:
//
//	lister := mailfolders.NewLister(maildir.New("nick@home.example", "/home/nick/Maildir"))
//	result, err := lister.List(ctx, mailfolders.Options{IncludeCounts: true})
//
// A source only reports what its server said. Every rule lives here: paths,
// parents that the server left out, roles, filters, order, time-outs and the
// display text. The subpackages imap, graph, thunderbird, outlook and maildir
// are sources, mailconfig makes them from a mail.toml, and sourcetest checks one
// of your own.
//
// The package promises that mail is only read, that a folder's name is one
// path element whatever it holds, and that a list is never silently short: an
// account that is not listed whole is named as a [Problem]. It does no input or
// output of its own.
package mailfolders
