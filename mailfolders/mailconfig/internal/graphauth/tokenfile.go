package graphauth

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
	"golang.org/x/oauth2"
)

// A tokenFile is the path of one account's stored tokens.
//
// Processes need no lock between them: Microsoft does not revoke a refresh
// token when it issues the next, so whichever is written last works. Windows
// refuses to read or replace a file while another process does the other, and
// robustio waits that out.
type tokenFile string

// newTokenFile hashes the name so that no address can lead out of dir.
func newTokenFile(dir, address, clientID string) tokenFile {
	sum := sha256.Sum256([]byte(strings.ToLower(address + "\x00" + clientID)))
	return tokenFile(filepath.Join(dir, fmt.Sprintf("microsoft-%x.json", sum[:8])))
}

func (f tokenFile) load() (*oauth2.Token, error) {
	data, err := robustio.ReadFile(string(f))
	if err != nil {
		return nil, fmt.Errorf("cannot read the stored sign-in: %w", err)
	}
	var token oauth2.Token
	// The decoder's error is dropped because it quotes the file.
	if json.Unmarshal(data, &token) != nil || token.RefreshToken == "" {
		return nil, fmt.Errorf("the stored sign-in %s is damaged", f)
	}
	return &token, nil
}

func (f tokenFile) save(token *oauth2.Token) error {
	data, err := json.Marshal(token)
	if err == nil {
		err = replaceFile(string(f), data)
	}
	if err != nil {
		return fmt.Errorf("cannot store the sign-in: %w", err)
	}
	return nil
}

// replaceFile leaves the old contents or the new, whenever it is interrupted.
// A temporary file is private from the moment that it is made.
func replaceFile(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	tmp, err := os.CreateTemp(dir, ".microsoft-*")
	if err != nil {
		return err
	}
	defer os.Remove(tmp.Name())
	_, err = tmp.Write(data)
	if err := errors.Join(err, tmp.Sync(), tmp.Close()); err != nil {
		return err
	}
	return robustio.Rename(tmp.Name(), path)
}
