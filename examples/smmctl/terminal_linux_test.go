package main

import (
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

// onTerminal returns what the built program's tidy shows on a real terminal of 40 columns.
func (h *home) onTerminal(env string, args ...string) string {
	h.t.Helper()
	must := func(err error) {
		h.t.Helper()
		if err != nil {
			h.t.Fatal(err)
		}
	}
	display, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)
	defer display.Close()
	must(unix.IoctlSetPointerInt(int(display.Fd()), unix.TIOCSPTLCK, 0))
	must(unix.IoctlSetWinsize(int(display.Fd()), unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 40}))
	number, err := unix.IoctlGetUint32(int(display.Fd()), unix.TIOCGPTN)
	must(err)
	terminal, err := os.OpenFile("/dev/pts/"+strconv.Itoa(int(number)), os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)

	cmd := h.program("tidy", args...)
	cmd.Stdout, cmd.Env = terminal, append(os.Environ(), "TERM=xterm", env)
	must(cmd.Start())
	must(terminal.Close())
	shown, _ := io.ReadAll(display) // it ends in EIO once the program has gone
	must(cmd.Wait())
	return strings.ReplaceAll(string(shown), "\r\n", "\n")
}

func TestOnARealTerminal(t *testing.T) {
	h := newHome(t, "Harbour/Harbour.S01E01.A.Long.Day.By.The.Sea.1080p.BluRay.x264-GRP.mkv", "Harbour/Extras/Sets.mkv")
	h.says(h.onTerminal("NO_COLOR=", "Harbour"), "\x1b[32mSeason 01")
	plain := h.onTerminal("NO_COLOR=1", "Harbour")
	h.says(plain, "Left alone: 1 extra.", "Would rename 1 file in 1 folder.")
	for line := range strings.SplitSeq(plain+h.onTerminal("NO_COLOR=1", "-h"), "\n") {
		if width(line) > 40 || strings.Contains(line, "\x1b") {
			t.Errorf("%q is too wide, or not plain", line)
		}
	}
	h.says(h.onTerminal("NO_COLOR=1", "-v", "Harbour"), "Extras/Sets.mkv")
}
