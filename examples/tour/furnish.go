package main

import (
	"os"
	"path/filepath"
)

const messyShow = "Harbour.Lights.2019.1080p-GRP"

// furnish makes a show as it might have been downloaded, and a small Maildir.
func furnish(home string) error {
	show := "tv/" + messyShow + "/"
	for _, file := range []string{
		show + "Harbour.Lights.S01E01.1080p.x264-GRP.mkv",
		show + "Harbour.Lights.S01E01.1080p.x264-GRP.en.srt",
		show + "Staffel 1/Folge 2.avi",
		show + "Staffel 1/poster.jpg",
		show + "[Subs] Harbour Lights - 03 [720p].mkv",
		show + "Other.Show.S01E01.mkv",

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
	}
	// Every mail folder has these three.
	for _, folder := range []string{"", ".Sent", ".Projects", ".Projects.Lighthouse"} {
		for _, part := range []string{"cur", "new", "tmp"} {
			if err := os.MkdirAll(filepath.Join(home, "Maildir", folder, part), 0o700); err != nil {
				return err
			}
		}
	}
	return nil
}
