// Smmctl tidies media folders, and reviews and reverses an assistant's renames,
// with no assistant. It shares its state with a running smm-mcp.
//
// It exits with 0 if everything was done, 1 if anything failed, and 2 if the
// command line is wrong.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/folderkit/folderkit/examples/internal/version"
)

const usage = `Usage: smmctl COMMAND [flags] ARG...

Commands:
  tidy DIR...    show the names that media servers expect; -apply gives them
  tasks [DIR]    list tasks, newest first
  show ID        print what a task would do, or did
  apply ID       carry an open task out
  undo ID...     move the files of applied tasks back
  cancel ID...   close open tasks, moving nothing
  import DIR     recognize the folders that the SMM desktop app knows
  parse          print how the paths on standard input are read

"smmctl COMMAND -h" lists a command's flags, and "smmctl -version" prints the version.
`

var (
	// errReported ends a command whose failures have been printed as they came.
	errReported = errors.New("failed")
	errUsage    = errors.New("usage")
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	c := newConsole(os.Stdout, os.Stderr)
	defer c.flush()
	if len(args) == 0 {
		fmt.Fprint(os.Stderr, usage)
		return 2
	}
	commands := map[string]func(context.Context, *console, []string) error{
		"tidy": tidy, "tasks": tasks, "show": show, "apply": apply, "undo": undo, "cancel": cancel, "import": importCache,
	}
	name, args := args[0], args[1:]
	switch {
	case name == "help" && len(args) == 1:
		return run([]string{args[0], "-h"})
	case slices.Contains([]string{"help", "-h", "-help", "--help"}, name):
		fmt.Fprint(c.out, usage)
		return 0
	case name == "-version" || name == "--version":
		fmt.Fprintln(c.out, "smmctl", version.String())
		return 0
	case name == "parse":
		return c.exitCode(parse(args, os.Stdin, os.Stdout, os.Stderr))
	case commands[name] == nil:
		fmt.Fprintf(os.Stderr, "smmctl: unknown command %q\n\n%s", name, usage)
		return 2
	}
	// A signal only cancels ctx, which a rename that has begun does not heed. Nor may
	// a closed pipe, as in "smmctl tidy -apply … | head", end the process in one.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Ignore(syscall.SIGPIPE)
	return c.exitCode(commands[name](ctx, c, args))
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

// A commandLine is one command's flags and arguments.
type commandLine struct {
	*flag.FlagSet
	console         *console
	operands, about string
}

// commandLine takes the arguments as usage spells them: "ID", "ID..." or "[DIR]".
func (c *console) commandLine(name, operands, about string) *commandLine {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return &commandLine{FlagSet: flags, console: c, operands: operands, about: about}
}

// parse returns the arguments, among which flags may stand anywhere before a "--".
func (l *commandLine) parse(args []string) (operands []string, err error) {
	for len(args) > 0 {
		if err := l.Parse(args); errors.Is(err, flag.ErrHelp) {
			fmt.Fprintf(l.console.out, "Usage: smmctl %s [flags] %s\n\n%s\n\n", l.Name(), l.operands, l.about)
			l.SetOutput(l.console.out)
			l.PrintDefaults()
			return nil, err
		} else if err != nil {
			return nil, l.refuse(err.Error())
		}
		rest, take := l.Args(), min(l.NArg(), 1)
		if used := len(args) - len(rest); used > 0 && args[used-1] == "--" {
			take = len(rest)
		}
		operands, args = append(operands, rest[:take]...), rest[take:]
	}
	switch {
	case len(operands) == 0 && !strings.HasPrefix(l.operands, "["), slices.Contains(operands, ""):
		return nil, l.refuse("it needs " + l.operands)
	case len(operands) > 1 && !strings.HasSuffix(l.operands, "..."):
		return nil, l.refuse("it takes one " + strings.Trim(l.operands, "[]"))
	}
	return operands, nil
}

func (l *commandLine) refuse(why string) error {
	l.console.warn(fmt.Sprintf("%s: %s; see \"smmctl %s -h\"", l.Name(), why, l.Name()))
	return errUsage
}
