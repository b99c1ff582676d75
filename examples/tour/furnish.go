package main

import (
	"os"
	"path/filepath"
	"time"
)

const messyShow = "Harbour Lights (2019)"

// furnish makes a messy show, two downloads that finished an hour ago, and a small Maildir.
func furnish(home string) error {
	anHourAgo := time.Now().Add(-time.Hour)
	show := "media/TV/" + messyShow + "/"
	for _, file := range []string{
		show + "Harbour.Lights.S01E01.1080p.x264-GRP.mkv",
		show + "Harbour.Lights.S01E01.1080p.x264-GRP.en.srt",
		show + "Staffel 1/Folge 2.avi",
		show + "Staffel 1/poster.jpg",
		show + "[Subs] Harbour Lights - 03 [720p].mkv",
		show + "Other.Show.S01E01.mkv",
		"media/Downloads/harbour.lights.s02e02.720p.web-GRP.mkv",
		"media/Downloads/Salt.Road.2021.1080p.BluRay-GRP/salt.road.2021.1080p.mkv",

		// "S" marks a message as seen. The usual colon before it is no name on Windows.
		"Maildir/cur/1;2,S", "Maildir/cur/2;2,S", "Maildir/new/3",
		"Maildir/.Sent/cur/4;2,S", "Maildir/.Sent/cur/5;2,S",
		"Maildir/.Projects.Lighthouse/new/6", "Maildir/.Projects.Lighthouse/new/7",
	} {
		path := filepath.Join(home, file)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(file), 0o600); err != nil {
			return err
		}
		if err := os.Chtimes(path, anHourAgo, anHourAgo); err != nil {
			return err
		}
	}
	// Every mail folder has these three.
	for _, folder := range []string{"", ".Sent", ".Projects", ".Projects.Lighthouse"} {
		for _, part := range []string{"cur", "new", "tmp"} {
			if err := os.MkdirAll(filepath.Join(home, "Maildir", folder, part), 0o700); err != nil {
				return err
			}
		}
	}
	return os.Mkdir(filepath.Join(home, "media", "Films"), 0o700)
}

// linksAllowed reports whether dir's disk has hard links, as exFAT has not.
func linksAllowed(dir string) bool {
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	defer os.Remove(file)
	defer os.Remove(link)
	return os.WriteFile(file, nil, 0o600) == nil && os.Link(file, link) == nil
}
