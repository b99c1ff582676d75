package shell

import (
	"os/exec"
	"runtime"
	"testing"
)

func TestAPOSIXShellGetsTheTextBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell")
	}
	for _, text := range []string{"", "/tv/Amélie", "~", `Nick's $HOME "state"`, "a\nb; `id` *"} {
		out, err := exec.Command("/bin/sh", "-c", "printf '[%s]' "+Quote(text)).Output()
		if err != nil || string(out) != "["+text+"]" {
			t.Errorf("%q came back as %q, %v", text, out, err)
		}
	}
}

func TestWindows(t *testing.T) {
	for text, want := range map[string]string{
		`C:\Users\Jo`:   `C:\Users\Jo`,
		`C:\Jo's state`: `"C:\Jo's state"`,
		`C:\Jo's $HOME`: `'C:\Jo''s $HOME'`,
		`C:\100% Jo’s`:  `'C:\100% Jo’’s'`,
	} {
		if got := quoteWindows(text); got != want {
			t.Errorf("%s is quoted as %s, want %s", text, got, want)
		}
	}
}
