package thunderbird

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/folderkit/folderkit/mailfolders/internal/textfile"
)

const (
	profilesFile = "profiles.ini"
	maxProfiles  = 1 << 20 // bytes
)

// usualPlaces returns the folders in which this system may have profiles.ini.
func usualPlaces() []string {
	home, noHome := os.UserHomeDir()
	config, noConfig := os.UserConfigDir()
	switch {
	case noHome != nil || noConfig != nil:
		return nil
	case runtime.GOOS == "windows":
		return []string{filepath.Join(config, "Thunderbird")}
	case runtime.GOOS == "darwin":
		return []string{filepath.Join(home, "Library", "Thunderbird")}
	}
	return []string{
		filepath.Join(home, ".thunderbird"),
		filepath.Join(config, "thunderbird"),
		filepath.Join(home, "snap/thunderbird/common/.thunderbird"),
		filepath.Join(home, ".var/app/org.mozilla.Thunderbird/.thunderbird"),
		filepath.Join(home, ".var/app/org.mozilla.thunderbird/.thunderbird"),
		filepath.Join(home, ".var/app/org.mozilla.thunderbird_esr/.thunderbird"),
	}
}

// findProfile returns the folder of the profile in use. A person who has moved
// to another packaging of Thunderbird has several, of which the last used counts.
func findProfile(dir string) (string, error) {
	places := usualPlaces()
	if dir != "" {
		if strings.EqualFold(filepath.Base(dir), profilesFile) {
			dir = filepath.Dir(dir)
		}
		if lastUsed([]string{dir}) != "" {
			return filepath.Abs(dir)
		}
		places = []string{dir}
	}

	var defaults []string
	cause := fmt.Errorf("there is no %s in %s; give the path of the folder that holds it", profilesFile, strings.Join(places, ", "))
	for _, place := range places {
		profile, err := defaultProfile(place)
		if err == nil {
			defaults = append(defaults, profile)
		} else if !errors.Is(err, fs.ErrNotExist) {
			cause = err
		}
	}
	if profile := lastUsed(defaults); profile != "" {
		return filepath.Abs(profile)
	}
	return "", fmt.Errorf("%w: %w", ErrNoProfile, cause)
}

// defaultProfile reads the profiles.ini in dir. An installation's own choice
// comes first: the profile marked Default=1 is often one that was never used.
func defaultProfile(dir string) (string, error) {
	path := filepath.Join(dir, profilesFile)
	text, err := textfile.Read(path, maxProfiles)
	if err != nil {
		return "", err
	}
	var installed, marked, all []string
	for _, s := range parseINI(string(text)) {
		switch {
		case strings.HasPrefix(s.name, "install"):
			installed = append(installed, resolve(dir, s.values["default"]))
		case strings.HasPrefix(s.name, "profile") && s.values["default"] == "1":
			marked = append(marked, resolve(dir, s.values["path"]))
		case strings.HasPrefix(s.name, "profile"):
			all = append(all, resolve(dir, s.values["path"]))
		}
	}
	// If the chosen profile is on a disk that is away, another would be wrong.
	for _, profiles := range [][]string{installed, marked, all} {
		if profile := lastUsed(profiles); profile != "" {
			return profile, nil
		}
		if len(profiles) > 0 {
			return "", fmt.Errorf("%s names the profile %s, which has no %s; start Thunderbird once, or give the path of a profile's own folder", path, profiles[0], prefsFile)
		}
	}
	return "", fmt.Errorf("%s names no profile; start Thunderbird once, or give the path of a profile's own folder", path)
}

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// lastUsed returns the profile whose settings were saved last, or "" if none of
// them has any.
func lastUsed(profiles []string) string {
	var last string
	var saved time.Time
	for _, profile := range profiles {
		info, err := os.Stat(filepath.Join(profile, prefsFile))
		if err == nil && (last == "" || info.ModTime().After(saved)) {
			last, saved = profile, info.ModTime()
		}
	}
	return last
}

// A section is a part of an INI file. Its name and keys are in lower case.
type section struct {
	name   string
	values map[string]string
}

func parseINI(text string) []section {
	var sections []section
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\r' || r == '\n' }) {
		line = strings.TrimSpace(line)
		key, value, isPair := strings.Cut(line, "=")
		if strings.HasPrefix(line, "[") {
			sections = append(sections, section{strings.ToLower(strings.Trim(line, "[] ")), map[string]string{}})
		} else if isPair && len(sections) > 0 {
			sections[len(sections)-1].values[strings.ToLower(strings.TrimSpace(key))] = strings.TrimSpace(value)
		}
	}
	return sections
}
