// Package thunderbird lists the folders of Mozilla Thunderbird's mail accounts,
// with no password and no network.
//
// It reads three files of the profile, which is safe while Thunderbird runs:
// profiles.ini, prefs.js and folderCache.json. It opens no message and no stored
// password, and writes nothing.
//
// What it lists is Thunderbird's last view. A folder that the person has not
// subscribed to is absent, counts are as old as Thunderbird's last look at each
// folder, and a folder that it has never opened has none.
package thunderbird

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/singleflight"

	"github.com/folderkit/folderkit/mailfolders"
)

// ErrNoProfile means that no Thunderbird profile was found.
var ErrNoProfile = errors.New("cannot find a Thunderbird profile")

// A Source is a [mailfolders.MultiSource] for one Thunderbird profile.
type Source struct {
	dir string
	// reading lets accounts that are listed side by side decode the cache once.
	reading singleflight.Group
}

var _ mailfolders.MultiSource = (*Source)(nil)

// New returns the source for the profile that Thunderbird uses. The folder dir
// holds profiles.ini, or is one profile's own folder. If it is empty, the usual
// places of this system are searched. Nothing is read until something is asked.
func New(dir string) *Source { return &Source{dir: dir} }

// HasProfile reports whether one of the usual places has a profile with a mail
// account in it.
func HasProfile() bool {
	_, err := New("").Accounts(context.Background())
	return err == nil
}

// Name returns "Thunderbird".
func (*Source) Name() string { return "Thunderbird" }

// Accounts returns each mail account's address, and "Local Folders" for the mail
// that is kept on this machine alone. Feeds and newsgroups are left out.
func (s *Source) Accounts(ctx context.Context) ([]string, error) {
	_, accounts, err := s.accounts(ctx)
	var names []string
	for _, a := range accounts {
		names = append(names, a.name)
	}
	return names, err
}

// FolderNames returns [errors.ErrUnsupported]: every folder is in an account.
func (*Source) FolderNames(context.Context) ([]string, error) { return nil, errors.ErrUnsupported }

// Folders reports the folders of q.Account.
func (s *Source) Folders(ctx context.Context, q mailfolders.Query) (mailfolders.Listing, error) {
	profile, accounts, err := s.accounts(ctx)
	if err != nil {
		return mailfolders.Listing{}, err
	}
	i := slices.IndexFunc(accounts, func(a account) bool { return a.name == q.Account })
	if i < 0 {
		return mailfolders.Listing{}, fmt.Errorf("the Thunderbird profile %s has no account %q", profile, q.Account)
	}
	cache, err, _ := s.reading.Do(profile, func() (any, error) { return readCache(profile) })
	if err != nil {
		return mailfolders.Listing{}, err
	}
	return accounts[i].list(ctx, cache.([]entry), q.Counts)
}

func (s *Source) accounts(ctx context.Context) (profile string, accounts []account, err error) {
	if err := ctx.Err(); err != nil {
		return "", nil, err
	}
	profile, err = findProfile(s.dir)
	if err != nil {
		return "", nil, err
	}
	accounts, err = readAccounts(profile)
	return profile, accounts, err
}
