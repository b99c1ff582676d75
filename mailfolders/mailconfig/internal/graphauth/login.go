package graphauth

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"golang.org/x/oauth2"
)

// loginTimeout is as long as Microsoft's device codes last.
const loginTimeout = 15 * time.Minute

// Login signs the person in, through a browser here or else by a device code,
// and stores the result. It writes what they must do to out. If it fails, an
// earlier sign-in stays as it was.
func (a *Account) Login(ctx context.Context, out io.Writer, inBrowser bool) error {
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()

	var err error
	if inBrowser {
		err = a.loginInBrowser(ctx, out, openBrowser)
	} else {
		err = a.loginByDeviceCode(ctx, out)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("the sign-in was not finished in time; start it again")
	}
	return err
}

// HasBrowser reports whether the person seems to sit at this machine's screen.
func HasBrowser() bool { return hasBrowser(runtime.GOOS, os.Getenv) }

func hasBrowser(goos string, getenv func(string) string) bool {
	if goos == "darwin" || goos == "windows" {
		return getenv("SSH_CONNECTION") == ""
	}
	return getenv("DISPLAY") != "" || getenv("WAYLAND_DISPLAY") != ""
}

func (a *Account) loginByDeviceCode(ctx context.Context, out io.Writer) error {
	ctx = withClient(ctx)
	device, err := a.oauth.DeviceAuth(ctx)
	if err != nil {
		return explain(err, "")
	}
	fmt.Fprintf(out, "On any device, open %s\nenter the code %s and sign in as %s.\n", device.VerificationURI, device.UserCode, a.address)
	token, err := a.oauth.DeviceAccessToken(ctx, device)
	if err != nil {
		return explain(err, device.DeviceCode)
	}
	return a.keep(token)
}

// keep stores a new sign-in, unless it is someone else's: their folders would
// be listed under this address.
func (a *Account) keep(token *oauth2.Token) error {
	who := identify(token)
	if name := cmp.Or(who.Email, who.Username); name != "" &&
		!strings.EqualFold(who.Email, a.address) && !strings.EqualFold(who.Username, a.address) {
		return fmt.Errorf("you signed in as %q, not as %q; sign in again with that account or, if they are one, make %[1]q the account's address", name, a.address)
	}
	if token.RefreshToken == "" {
		return errors.New("the sign-in would not last, because no refresh token came with it; the app needs the offline_access permission")
	}
	return a.file.save(token)
}

type identity struct {
	Username string `json:"preferred_username"`
	Email    string `json:"email"`
}

// identify reads the ID token. Its signature needs no check, because it came
// straight from the token endpoint over TLS.
func identify(token *oauth2.Token) identity {
	idToken, _ := token.Extra("id_token").(string)
	var who identity
	if parts := strings.Split(idToken, "."); len(parts) == 3 {
		claims, err := base64.RawURLEncoding.DecodeString(parts[1])
		if err != nil || json.Unmarshal(claims, &who) != nil {
			return identity{}
		}
	}
	return who
}
