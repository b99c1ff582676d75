// Package secret fetches a password or token from where a person keeps it: an
// environment variable, or a command such as a keychain's.
//
// A secret is fetched afresh each time, so a change needs no restart. No error
// holds the secret, a command's arguments or anything that a command printed.
package secret

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	// commandTimeout leaves a person time to answer a keychain's prompt.
	commandTimeout = 2 * time.Minute
	// maxOutput is many times the longest OAuth token.
	maxOutput = 1 << 20
	// pipeGrace is how long to wait for an agent that the command started,
	// and that inherited its output, to let go of it.
	pipeGrace = 100 * time.Millisecond
)

// A Func fetches a secret, which is never empty.
type Func = func(context.Context) (string, error)

// Env returns a Func that reads an environment variable.
func Env(name string) Func {
	return func(context.Context) (string, error) {
		if value := strings.TrimRight(os.Getenv(name), "\r\n"); value != "" {
			return value, nil
		}
		// The name is left out in case it is the password, in the wrong field.
		if !looksLikeVariable(name) {
			return "", errors.New("the environment variable is not set; the setting takes a variable's name, such as WORK_PASSWORD, not the password")
		}
		return "", fmt.Errorf("the environment variable %s is not set; desktop apps pass on no shell variables, so with those use password_command", name)
	}
}

func looksLikeVariable(name string) bool {
	return name != "" && strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == ""
}

// Command returns a Func that runs a program, with no shell and no input, and
// takes the first line that it prints. The program is stopped when the context
// ends, or after two minutes.
func Command(argv []string) Func {
	argv = slices.Clone(argv)
	return func(ctx context.Context) (string, error) {
		return run(ctx, argv, commandTimeout)
	}
}

func run(parent context.Context, argv []string, limit time.Duration) (string, error) {
	if len(argv) == 0 || argv[0] == "" {
		return "", errors.New("the command is empty")
	}
	ctx, cancel := context.WithTimeout(parent, limit)
	defer cancel()

	out := &cappedOutput{stop: cancel}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Stdout = out
	cmd.WaitDelay = pipeGrace
	err := cmd.Run()

	// A whole command line given as one word may hold the secret.
	program, _, _ := strings.Cut(argv[0], " ")
	var exit *exec.ExitError
	switch {
	case parent.Err() != nil:
		return "", parent.Err()
	case out.overflowed:
		return "", fmt.Errorf("the command %q printed more than %d bytes; it should print only the secret", program, maxOutput)
	case ctx.Err() != nil:
		return "", fmt.Errorf("the command %q did not finish in %v; it may be waiting for a keychain to be unlocked", program, limit)
	case errors.As(err, &exit):
		return "", fmt.Errorf("the command %q failed (%v); run it in a terminal to see why", program, exit.ProcessState)
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		return "", fmt.Errorf("the command %q could not be started (%w); give the program's full path, then each argument as an item of its own", program, cause(err))
	}

	line, _, _ := strings.Cut(string(out.data), "\n")
	line = strings.TrimPrefix(strings.TrimSuffix(line, "\r"), "\ufeff")
	if line == "" {
		return "", fmt.Errorf("the command %q printed nothing on its first line; run it in a terminal to see why", program)
	}
	return line, nil
}

// cause drops the layer of a start-up error that repeats the command.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

type cappedOutput struct {
	data       []byte
	overflowed bool
	stop       func()
}

func (o *cappedOutput) Write(p []byte) (int, error) {
	if len(o.data)+len(p) > maxOutput {
		o.overflowed = true
		o.stop()
		return 0, errors.New("too much output")
	}
	o.data = append(o.data, p...)
	return len(p), nil
}
