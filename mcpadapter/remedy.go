package mcpadapter

import (
	"strings"

	"github.com/folderkit/folderkit/smm"
)

// A wording puts a remedy to a model.
type wording struct {
	tool    string // the tool that text names, if any
	text    string
	without string // for a server that lacks the tool; may be empty
}

// remedy words a remedy for this server, which advises no tool that it lacks.
func (s *settings) remedy(code smm.Remedy) string {
	w := wordings[code]
	if w.tool != "" && !s.offered[w.tool] {
		return w.without
	}
	return w.text
}

// withRemedy adds a remedy's wording to the reason that the library gave.
func (s *settings) withRemedy(reason string, code smm.Remedy) string {
	if next := s.remedy(code); next != "" {
		return reason + "; " + next
	}
	return reason
}

// explain returns an error's text and the wording of each remedy in it.
func (s *settings) explain(err error) string {
	text := err.Error()
	separator := "; "
	if strings.Contains(text, "\n") {
		separator = "\nNext: "
	}
	for _, code := range smm.Remedies(err) {
		if next := s.remedy(code); next != "" {
			text += separator + next
		}
	}
	return text
}
