package mailfolders

import "context"

// Limits on one account. Past either, the account is a [Problem]. A source
// that walks or pages stops at them too, so that an endless server ends.
const (
	// MaxDepth is the most elements that a path may have. It is also the
	// deepest that Exchange lets folders nest.
	MaxDepth = 300
	// MaxFolders is the most folders that an account may have.
	MaxFolders = 200_000
)

// A Source reports the folders of one mail account. Its methods may be called
// from several goroutines at once.
type Source interface {
	// Name returns the account's address, without contacting anything.
	Name() string

	// Folders reports every folder, but for those that [Listing.Gaps] owns up
	// to. It changes nothing, opens no message, and returns soon after ctx is
	// done.
	Folders(ctx context.Context, q Query) (Listing, error)
}

// A MultiSource is a mail program that has accounts of its own. Its Name is
// the program's, and Folders is called once for each account that is wanted.
type MultiSource interface {
	Source

	// Accounts returns the accounts' addresses, each once, and reads none of
	// their folders.
	Accounts(ctx context.Context) ([]string, error)

	// FolderNames returns the own name of every folder in the program,
	// including those that belong to no account. A program that has no such
	// folders may return [errors.ErrUnsupported], to have its accounts listed.
	FolderNames(ctx context.Context) ([]string, error)
}

// A Query tells a [Source] what is wanted, so that it can save work.
type Query struct {
	// Account is the source's Name or, for a [MultiSource], one of its Accounts.
	Account string

	// Counts asks for [Folder.Counts]. Without it a source counts nothing.
	Counts bool

	// SkipDeleted says that nothing under the trash folder will be shown. A
	// source that reports exactly one folder as [Trash] may leave out what is
	// under it, or leave it uncounted. It is always right to ignore this.
	SkipDeleted bool
}

// A Listing is what a server said about one account.
type Listing struct {
	// Folders need not have parents before children.
	Folders []Folder

	// Ordered says that siblings are in an order that the person knows from
	// their mail program. Otherwise the [Lister] sorts them.
	Ordered bool

	// Gaps say what could not be read, or was read with doubt, so that one bad
	// folder does not cost the account. Each becomes a partial [Problem].
	Gaps []error
}

// A Folder is one folder as its server describes it.
//
// A server that names folders by path needs only Path; parents that it leaves
// out are added as containers. A server that links folders by ID sets ID and
// ParentID, and a Path of one element.
type Folder struct {
	// Path holds the decoded names that lead to the folder from ParentID, or
	// from the top if that is empty. Report IMAP's inbox as "INBOX", in its
	// children's paths too: it is shown as "Inbox".
	Path []string

	// ID tells folders apart that may share a path. Reports with one ID, or
	// with no ID and one path, are of one folder; of the former, the first
	// that has a ParentID counts.
	ID string

	// ParentID is the ID of another folder in the listing, or empty.
	ParentID string

	// Role is what the server says that the folder is for. A source never
	// guesses it from the name.
	Role Role

	// AllMail marks a view of every message, such as Gmail's All Mail. It is
	// the archive when nothing else is.
	AllMail bool

	// Shared marks a folder of someone else's, whose top-level parent is not
	// the person's either. It is never merged with one of the person's own, and
	// gets no role from its name.
	Shared bool

	// Container marks a folder that cannot hold mail.
	Container bool

	// Counts is nil if they were not asked for or the server refused them.
	Counts *Counts
}

// Counts are the numbers of messages in one folder, without its subfolders.
type Counts struct {
	Total  int
	Unread int
}
