package main

import (
	"strings"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// remedies words the library's next steps for a person at a terminal. An empty one
// is a step that only an assistant can take.
var remedies = map[smm.Remedy]string{
	smm.ListFolders:       "",
	smm.RemedyAlias:       "if it does belong here, tidy this show's or film's folder with -alias and that title",
	smm.RemedySeasons:     `give each season's length for the show's folder, as in "smmctl tidy -apply -seasons 12,13 DIR", unless -catalog tvmaze knows them`,
	smm.RemedyTitle:       "tidy its folder with -title and -year",
	smm.RemedyType:        "tidy that folder with -type",
	smm.RemedyFile:        `"smmctl file -tv DIR -movies DIR PATH" puts downloads into a library`,
	smm.RemedyTVFolder:    "give the shows' folder with -tv",
	smm.RemedyMovieFolder: "give the films' folder with -movies",
	smm.RemedyFolderAlias: `to say where it belongs, run "smmctl tidy -apply -alias TITLE DIR" with its title and that folder of the library`,
	smm.RemedyRecognize:   `"smmctl tidy -apply DIR" recognizes it`,
	smm.RemedySettle:      "if it has finished, add -settle 0",

	renametask.ListTasks:         `"smmctl tasks" lists the IDs; give it the -state of the program that made the task`,
	renametask.ShowTask:          `"smmctl show ID" says where each file is`,
	renametask.AddEntry:          `have the assistant add files to it, or close it with "smmctl cancel ID"`,
	renametask.CheckEntries:      `"smmctl show ID" lists its files, and "smmctl cancel ID" closes it`,
	renametask.UseFolderRename:   "",
	renametask.UseFileTask:       "",
	renametask.SkipMissing:       "add -skip-missing to undo the rest",
	renametask.RecoverElsewhere:  `"smmctl tasks" recovers it`,
	renametask.RemedyRecover:     `wait for it, or recover it with "smmctl tasks"`,
	renametask.DeclareSoleWriter: "if nothing else writes there, add -sole-writer",
	renametask.UseCopy:           "file it with -mode copy",
	renametask.UseMoveOrCopy:     "file it with -mode move or -mode copy",
	renametask.UseLinkOrMove:     "on the download's own disk, -mode link and -mode move take no room",
}

func explainSkip(s smm.Skip) string {
	if step := remedies[s.Remedy]; step != "" {
		return s.Reason + "; " + step
	}
	return s.Reason
}

// explain returns an error's text, and each next step once. It returns "" for nil.
func explain(err error) string {
	if err == nil {
		return ""
	}
	text, joint := err.Error(), "; "
	if strings.Contains(text, "\n") {
		joint = "\n"
	}
	return strings.Join(appendSteps([]string{text}, err), joint)
}

func appendSteps(lines []string, err error) []string {
	for _, code := range smm.Remedies(err) {
		if step := remedies[code]; step != "" {
			lines = append(lines, step)
		}
	}
	return lines
}
