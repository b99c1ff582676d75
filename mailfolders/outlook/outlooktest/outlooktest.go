// Package outlooktest plays osascript and defaults, so that a program which uses
// package outlook can be tested on a machine with no Outlook.
//
// It answers the requests listed at the top of facts.applescript from
// the JSON file that OUTLOOK_STANDIN names, and adds each request to that file's
// name plus ".log".
package outlooktest

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"
)

type outlook struct {
	Accounts []struct {
		Address string
		Top     []int
		Roles   map[string]int
	}
	Folders []folder // a folder's ID is its index
	Flat    bool     // an account gives its folders of all depths
	Singly  bool     // no property but ID and name can be read for several folders at once
	New     bool
	Hang    bool
	Stderr  string // fail with this
}

type folder struct {
	Name          *string
	Children      []int
	Total, Unread int
	Uncountable   bool
	Closed        bool // it will not list its children
}

// Main is for TestMain. It copies the test binary into a folder under both
// names, and calls run with that folder, which tests make their PATH. In a copy,
// it plays the program and does not return.
func Main(run func(dir string)) {
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	if program == "osascript" || program == "defaults" {
		play(program)
		os.Exit(0)
	}
	self, err := os.Executable()
	check(err)
	binary, err := os.ReadFile(self)
	check(err)
	dir, err := os.MkdirTemp("", "outlooktest")
	check(err)
	defer os.RemoveAll(dir)
	suffix := map[string]string{"windows": ".exe"}[runtime.GOOS]
	for _, name := range []string{"osascript", "defaults"} {
		check(os.WriteFile(filepath.Join(dir, name+suffix), binary, 0o700))
	}
	// The race detector would make each run a second longer.
	check(os.Setenv("GORACE", "atexit_sleep_ms=0"))
	run(dir)
}

func play(program string) {
	state := os.Getenv("OUTLOOK_STANDIN")
	data, err := os.ReadFile(state)
	check(err)
	var o outlook
	check(json.Unmarshal(data, &o))

	if program == "defaults" {
		if !o.New || strings.Join(os.Args[1:], " ") != "read com.microsoft.Outlook IsRunningNewOutlook" {
			log.Fatal("The domain/default pair does not exist")
		}
		fmt.Println(1)
		return
	}

	if len(os.Args) < 4 || os.Args[1] != "-e" || !strings.Contains(os.Args[2], "on run argv") {
		log.Fatal("usage: osascript -e SCRIPT REQUEST [ARG...]")
	}
	for _, arg := range os.Args[3:] {
		if strings.HasPrefix(arg, "-") {
			log.Fatal("osascript: illegal option ", arg)
		}
	}
	requests, err := os.OpenFile(state+".log", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	check(err)
	fmt.Fprintln(requests, strings.Join(os.Args[3:], " "))
	check(requests.Close())

	if o.Hang {
		time.Sleep(time.Minute)
	}
	if o.Stderr != "" {
		fmt.Fprintln(os.Stderr, o.Stderr)
		os.Exit(1)
	}
	o.answer(os.Args[3], os.Args[4:])
	fmt.Println("end")
}

func (o outlook) answer(request string, args []string) {
	var texts []string
	switch request {
	case "accounts":
		for _, a := range o.Accounts {
			texts = append(texts, encode(&a.Address))
		}
		fmt.Println("accounts", strings.Join(texts, " "))
	case "names":
		for _, f := range o.Folders {
			texts = append(texts, encode(f.Name))
		}
		fmt.Println("names", strings.Join(texts, " "))
	case "account":
		for _, a := range o.Accounts {
			if !strings.EqualFold("="+a.Address, args[0]) {
				continue
			}
			for _, role := range []string{"inbox", "sent", "drafts", "trash", "junk"} {
				if id, ok := a.Roles[role]; ok {
					fmt.Println("role", role, id, encode(o.Folders[id].Name))
				}
			}
			ids := a.Top
			for i := 0; o.Flat && i < len(ids); i++ {
				ids = append(ids, o.Folders[ids[i]].Children...)
			}
			o.printChildren("top", ids)
		}
	case "children", "counts", "totals":
		for _, arg := range args {
			id, err := strconv.Atoi(arg)
			check(err)
			switch f := o.Folders[id]; {
			case request == "children" && f.Closed:
				fmt.Println("refused", id)
			case request == "children":
				o.printChildren(arg, f.Children)
			case f.Uncountable:
			case request == "totals":
				fmt.Println("total", id, f.Total)
			default:
				fmt.Println("count", id, f.Total, f.Unread)
			}
		}
	default:
		log.Fatal("unknown request ", request)
	}
}

func (o outlook) printChildren(parent string, ids []int) {
	idLine := []string{"ids", parent}
	var names, unread, below []string
	for _, id := range ids {
		idLine = append(idLine, strconv.Itoa(id))
		names = append(names, encode(o.Folders[id].Name))
		unread = append(unread, strconv.Itoa(o.Folders[id].Unread))
		below = append(below, strconv.Itoa(len(o.Folders[id].Children)))
	}
	fmt.Println(strings.Join(idLine, " "))
	fmt.Println("names", strings.Join(names, " "))
	if !o.Singly && len(ids) > 0 {
		fmt.Println("unread", strings.Join(unread, " "))
		fmt.Println("below", strings.Join(below, " "))
	}
}

func encode(text *string) string {
	if text == nil {
		return "-"
	}
	var points []string
	for _, r := range *text {
		points = append(points, strconv.Itoa(int(r)))
	}
	return "t" + strings.Join(points, ",")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
