// Smmctl tidies media folders, files new downloads, and reviews and reverses an
// assistant's renames, with no assistant. It shares its state with a running smm-mcp.
// It holds only flags and printing: the work is package renametask's.
//
// It exits with 0 if everything was done, 1 if anything failed, and 2 if the
// command line is wrong.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"

	"github.com/folderkit/folderkit/examples/internal/version"
)

const usage = `Usage: smmctl COMMAND [flags] ARG...

Commands:
  tidy DIR...    rename a library, shows or films as media servers expect
  file PATH...   put finished downloads into the library
  report DIR...  list missing episodes and duplicates
  undo ID...     take applied tasks back; -last takes back the latest command
  tasks [DIR]    list tasks, newest first
  show ID        print what a task would do, or did
  apply ID       carry an open task out
  cancel ID...   close open tasks, moving nothing
  import DIR     recognize the folders that the SMM desktop app knows
  parse          print how the paths on standard input are read

tidy and file only show what they would do, until you add -apply:
  smmctl tidy ~/TV
  smmctl file -tv ~/TV -movies ~/Films ~/Downloads

"smmctl COMMAND -h" lists a command's flags. "smmctl -version" is the version.
`

var commands = map[string]func(context.Context, *console, []string) error{
	"tidy": tidy, "file": file, "report": report, "undo": undo,
	"tasks": tasks, "show": show, "apply": apply, "cancel": cancel, "import": importCache,
}

var (
	// errReported ends a command whose failures have been printed as they came.
	errReported = errors.New("failed")
	errUsage    = errors.New("usage")
)

// Linux prefers to give a signal to the main thread. If Go had put a call that hangs on
// a mount there, Ctrl-C would never be handled. This keeps that thread for the main
// goroutine, which leaves such calls to others.
func init() {
	if runtime.GOOS == "linux" {
		runtime.LockOSThread()
	}
}

func main() {
	c := newConsole()
	code := c.exitCode(run(c, os.Args[1:]))
	c.flush()
	os.Exit(code)
}

func run(c *console, args []string) (err error) {
	if runtime.GOOS == "windows" {
		if args, err = mendQuotes(args); err != nil {
			c.fail(err)
			return errUsage
		}
	}
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, usage)
		return errUsage
	}
	name, args := args[0], args[1:]
	switch {
	case name == "help" && len(args) == 1:
		return run(c, []string{args[0], "-h"})
	case slices.Contains([]string{"help", "-h", "-help", "--help"}, name):
		fmt.Fprint(c.out, usage)
		return nil
	case name == "-version" || name == "--version":
		fmt.Fprintln(c.out, "smmctl", version.String())
		return nil
	case name == "parse":
		return parse(args, os.Stdin, os.Stdout, os.Stderr)
	case commands[name] == nil:
		fmt.Fprintf(os.Stderr, "smmctl: unknown command %q\n\n%s", name, usage)
		return errUsage
	}
	// A signal only cancels ctx, so that a task is finished or rolled back. Nor may
	// a closed pipe, as in "smmctl tidy -apply … | head", end the process in one.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Ignore(syscall.SIGPIPE)
	return commands[name](ctx, c, args)
}

func (c *console) exitCode(err error) int {
	switch {
	case err == nil, errors.Is(err, flag.ErrHelp):
		return 0
	case errors.Is(err, errUsage):
		return 2
	case !errors.Is(err, errReported):
		c.fail(err)
	}
	return 1
}
