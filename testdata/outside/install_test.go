package outside

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const module = "github.com/folderkit/folderkit"

func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
	return strings.TrimSpace(string(out))
}

// This installs the last commit, not the work tree.
func TestProgramsInstallFromAGitURL(t *testing.T) {
	checkout, commit, bin := run(t, ".", "git", "rev-parse", "--show-toplevel"), run(t, ".", "git", "rev-parse", "HEAD"), t.TempDir()
	config := filepath.Join(t.TempDir(), "gitconfig")
	run(t, ".", "git", "config", "-f", config, "url.file://"+checkout+".insteadOf", "https://"+module)
	run(t, ".", "git", "config", "-f", config, "safe.directory", "*")
	for name, value := range map[string]string{"GOBIN": bin, "GOPRIVATE": module, "GIT_CONFIG_GLOBAL": config, "GIT_ALLOW_PROTOCOL": "file"} {
		t.Setenv(name, value)
	}
	install := []string{"install"}
	for _, program := range []string{"smm-mcp", "mail-mcp", "smmctl", "tour"} {
		install = append(install, module+"/examples/"+program+"@"+commit)
	}
	run(t, bin, "go", install...)

	for _, program := range []string{"smm-mcp", "mail-mcp", "smmctl"} {
		if version := run(t, bin, filepath.Join(bin, program), "-version"); !strings.Contains(version, commit[:12]) {
			t.Errorf("%s -version prints %q, not the commit", program, version)
		}
	}
	if out := run(t, bin, filepath.Join(bin, "tour")); !strings.Contains(out, "Inbox") {
		t.Errorf("the tour printed:\n%s", out)
	}
}

func TestMailAloneLinksNeitherMCPNorSQLite(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "mailonly")
	run(t, ".", "go", "build", "-o", program, "./mailonly")
	linked := run(t, ".", "go", "version", "-m", program)
	if !strings.Contains(linked, "oauth2") || strings.Contains(linked, "mcp") || strings.Contains(linked, "sqlite") {
		t.Errorf("the program links:\n%s", linked)
	}
	for _, name := range []string{"cur", "new", "tmp"} {
		if err := os.MkdirAll(filepath.Join(dir, "mail", name), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	if out := run(t, dir, program, "mail"); !strings.Contains(out, "Inbox (me@home.example) [inbox]") {
		t.Errorf("the program printed:\n%s", out)
	}
}
