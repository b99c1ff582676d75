package secret

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for a password command.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "as-command" {
		m.Run()
		return
	}
	switch text := os.Args[3]; os.Args[2] {
	case "print":
		fmt.Print(text)
	case "fail":
		fmt.Println(text)
		fmt.Fprintln(os.Stderr, text)
		os.Exit(3)
	case "hang":
		time.Sleep(time.Minute)
	case "flood":
		for {
			fmt.Print(strings.Repeat(text, 1000))
		}
	case "read":
		input, _ := io.ReadAll(os.Stdin)
		fmt.Printf("%d bytes", len(input))
	case "spawn":
		agent := exec.Command(os.Args[0], "as-command", "linger", "")
		agent.Stdout = os.Stdout
		fmt.Println(text)
		if agent.Start() != nil {
			os.Exit(1)
		}
	case "linger": // until its output is closed
		for _, err := fmt.Println(); err == nil; _, err = fmt.Println() {
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func command(action, text string) []string { return []string{os.Args[0], "as-command", action, text} }

func TestCommand(t *testing.T) {
	for _, tt := range []struct{ name, action, text, want string }{
		{"no line end", "print", "hunter2", "hunter2"},
		{"notes after the first line", "print", "hunter2\nuser: nick\n", "hunter2"},
		{"as Windows saves it", "print", "\ufeffhunter2\r\n", "hunter2"},
		{"spaces belong to it", "print", " a b \n", " a b "},
		{"no shell", "print", "$HOME; `id` *", "$HOME; `id` *"},
		{"no input", "read", "", "0 bytes"},
		{"an agent keeps the output open", "spawn", "hunter2", "hunter2"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got, err := Command(command(tt.action, tt.text))(t.Context()); got != tt.want || err != nil {
				t.Errorf("got %q, %v; want %q", got, err, tt.want)
			}
		})
	}
}

func TestCommandFailures(t *testing.T) {
	for _, tt := range []struct {
		argv   []string
		limit  time.Duration
		phrase string
	}{
		{nil, time.Minute, "is empty"},
		{command("fail", "hunter2"), time.Minute, "exit status 3"},
		{command("print", "\nhunter2"), time.Minute, "printed nothing"},
		{command("flood", "hunter2"), time.Minute, "printed more than"},
		{command("hang", "hunter2"), 50 * time.Millisecond, "did not finish"},
		{[]string{"no-such-program", "hunter2"}, time.Minute, "could not be started"},
		{[]string{"echo hunter2"}, time.Minute, "an item of its own"},
		{[]string{"/bin/echo hunter2"}, time.Minute, "an item of its own"},
	} {
		got, err := run(t.Context(), tt.argv, tt.limit)
		if got != "" || err == nil || !strings.Contains(err.Error(), tt.phrase) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q: got %q, %v; want an error with %q and without the secret", tt.argv, got, err, tt.phrase)
		}
	}
}

func TestCommandIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	if _, err := Command(command("hang", ""))(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestEnv(t *testing.T) {
	fetch := Env("FOLDERKIT_TEST_PASSWORD")
	if _, err := fetch(t.Context()); err == nil || !strings.Contains(err.Error(), "FOLDERKIT_TEST_PASSWORD is not set") {
		t.Errorf("unset: got %v", err)
	}
	t.Setenv("FOLDERKIT_TEST_PASSWORD", "hunter2 \r\n")
	if got, err := fetch(t.Context()); got != "hunter2 " || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := Env("hunter2!")(t.Context()); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a password in place of the name: got %v", err)
	}
}
