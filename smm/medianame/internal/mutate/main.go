// Command mutate lists the parser's boolean terms that no name in its corpus needs.
// Run it in smm/medianame:
//
//	go run ./internal/mutate
//
// A term is an operand of && or ||, or a whole condition of an if, a for or a case that
// has neither. One copy of the package is built in which each can be switched off, and
// TestEveryTermIsNeeded tries them in turn. The files on disk are not changed.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const togglePackage = "github.com/folderkit/folderkit/smm/medianame/internal/toggle"

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "mutate:", err)
		os.Exit(1)
	}
}

func run() error {
	if _, err := os.Stat("mutate_test.go"); err != nil {
		return fmt.Errorf("run it in smm/medianame: %w", err)
	}
	dir, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	overlay, err := writeOverlay(dir)
	if err != nil {
		return err
	}
	test := exec.Command("go", "test", "-overlay", overlay, "-tags", "mutate", "-vet=off", "-count=1", "-run", "TestEveryTermIsNeeded")
	test.Stdout, test.Stderr = os.Stdout, os.Stderr
	return test.Run()
}

// writeOverlay writes the instrumented files into dir, and returns the file that tells go about them.
func writeOverlay(dir string) (string, error) {
	files, err := filepath.Glob("*.go")
	if err != nil {
		return "", err
	}
	var terms []string
	sources := map[string]string{}
	for _, file := range files {
		if strings.HasSuffix(file, "_test.go") || strings.HasPrefix(file, "format") { // formats have tests of their own
			continue
		}
		sources[file], terms, err = instrument(file, terms)
		if err != nil {
			return "", err
		}
	}
	sources["terms.go"] = fmt.Sprintf("package medianame\nimport %q\nfunc init() { toggle.Terms = %#v }\n", togglePackage, terms)
	var overlay struct{ Replace map[string]string }
	overlay.Replace = map[string]string{}
	for file, source := range sources {
		overlay.Replace[file] = filepath.Join(dir, file)
		if err := os.WriteFile(overlay.Replace[file], []byte(source), 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, data, 0o600)
}

// instrument returns a file's source with a call round each term, and adds the terms to the list.
func instrument(file string, terms []string) (string, []string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", nil, err
	}
	positions := token.NewFileSet()
	tree, err := parser.ParseFile(positions, file, data, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	type insertion struct {
		offset int
		text   string
	}
	offset := positions.File(tree.Pos()).Offset
	var insertions []insertion
	for _, t := range findTerms(tree) {
		start, end := offset(t.Pos()), offset(t.End())
		insertions = append(insertions, insertion{start, fmt.Sprintf("toggle.Term(%d, %v, ", len(terms), t.neutral)}, insertion{end, ")"})
		terms = append(terms, fmt.Sprintf("%s:%d: %s", file, positions.Position(t.Pos()).Line, data[start:end]))
	}
	if len(insertions) > 0 {
		insertions = append(insertions, insertion{offset(tree.Name.End()), fmt.Sprintf("; import %q", togglePackage)})
	}
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.offset, b.offset) })
	var source strings.Builder
	done := 0
	for _, in := range insertions {
		source.Write(data[done:in.offset])
		source.WriteString(in.text)
		done = in.offset
	}
	source.Write(data[done:])
	return source.String(), terms, nil
}

type term struct {
	ast.Expr
	neutral bool
}

func findTerms(tree *ast.File) (terms []term) {
	add := func(e ast.Expr, neutral bool) {
		if e != nil && !isCompound(e) {
			terms = append(terms, term{e, neutral})
		}
	}
	for node := range ast.Preorder(tree) {
		switch node := node.(type) {
		case *ast.BinaryExpr:
			if isCompound(node) {
				add(node.X, node.Op == token.LAND)
				add(node.Y, node.Op == token.LAND)
			}
		case *ast.IfStmt:
			add(node.Cond, false)
		case *ast.ForStmt:
			add(node.Cond, false)
		case *ast.SwitchStmt:
			if node.Tag != nil {
				continue
			}
			for _, clause := range node.Body.List {
				for _, e := range clause.(*ast.CaseClause).List {
					add(e, false)
				}
			}
		}
	}
	return terms
}

func isCompound(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return isCompound(e.X)
	case *ast.BinaryExpr:
		return e.Op == token.LAND || e.Op == token.LOR
	}
	return false
}
