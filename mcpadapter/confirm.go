package mcpadapter

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// Confirm asks the person, through MCP elicitation, before end-rename-task,
// undo-rename-task or rename-folder moves anything. A yes counts only for the
// plan that was shown.
//
// If the client cannot ask, or declines, nothing moves, the task stays as it was, and the
// call fails with "not approved". byHand may be nil; it returns text for that
// error, and for a plan too long to show whole, on how the person can review
// the plan and carry it out with no assistant.
//
// To approve in some other way, see [renametask.Service.WithApproval].
func Confirm(byHand func(Pending) string) Option {
	return func(s *settings) { s.confirm = &confirmer{byHand} }
}

// Pending is a plan that waits for approval.
type Pending struct {
	renametask.Preview
	Undo renametask.UndoOptions // as the call gave them, if the plan is an undo
}

const (
	answerKey = "approve"

	// planBytes is how much of a plan a dialog is asked to show.
	planBytes = 16_000
)

type confirmer struct{ byHand func(Pending) string }

func (c *confirmer) advice(p Pending) string {
	if c.byHand == nil {
		return ""
	}
	return "\n" + c.byHand(p)
}

// A question ends a call with a request for input. From protocol version
// 2026-07-28 the client then asks, and repeats the call with the answer.
type question struct{ result *mcp.CallToolResult }

func (*question) Error() string { return "the person has yet to answer" }

func (c *confirmer) approve(ctx context.Context, req mcp.CallToolRequest, p Pending) (bool, error) {
	if !canAsk(ctx) {
		return false, errors.New("this client cannot ask the person for approval, so nothing moved and the task is kept." + c.advice(p))
	}
	if !server.IsModernRequest(ctx) {
		answer, err := server.ServerFromContext(ctx).RequestElicitation(ctx, mcp.ElicitationRequest{Params: c.form(p)})
		if err != nil {
			return false, fmt.Errorf("asking the person failed (%w), so nothing moved and the task is kept.%s", err, c.advice(p))
		}
		return c.verdict(answer, p)
	}

	shown := p.Task.ID + " " + p.Digest
	answer := server.ElicitationResponse(req.Params.InputResponses, answerKey)
	if answer == nil {
		return false, &question{server.NewInputRequestBuilder(shown).Elicit(answerKey, c.form(p)).ToolResult()}
	}
	if isYes(answer) && req.Params.RequestState != shown {
		return false, errors.New("the plan changed while it was being approved, so nothing moved; ask again")
	}
	return c.verdict(answer, p)
}

// verdict tells a person's no from a client that declines by itself, as some do
// without showing anything. The two look alike unless the form came back.
func (c *confirmer) verdict(answer *mcp.ElicitationResult, p Pending) (bool, error) {
	if answer != nil && answer.Action == mcp.ElicitationResponseActionAccept {
		return isYes(answer), nil
	}
	return false, errors.New("the person or their client declined, so nothing moved and the task is kept. " +
		"If the person said no, leave it. If they saw no question, their client cannot ask." + c.advice(p))
}

// canAsk reports whether the client declared that it can show a form.
func canAsk(ctx context.Context) bool {
	var declared mcp.ClientCapabilities
	if server.IsModernRequest(ctx) {
		declared = *server.RequestProtocolInfoFromContext(ctx).ClientCapabilities
	} else if session, ok := server.ClientSessionFromContext(ctx).(server.SessionWithClientInfo); ok {
		declared = session.GetClientCapabilities()
	}
	// Naming no mode means forms.
	return declared.Elicitation != nil && (declared.Elicitation.Form != nil || declared.Elicitation.URL == nil)
}

// approvalForm has a required field because a form with none could be
// submitted unseen by a client that fills in defaults.
type approvalForm struct {
	Approve bool `json:"approve" jsonschema:"title=Approve" jsonschema_description:"Make these changes on disk."`
}

func isYes(answer *mcp.ElicitationResult) bool {
	if answer == nil || answer.Action != mcp.ElicitationResponseActionAccept {
		return false
	}
	content, _ := asJSON(answer.Content).(map[string]any)
	return content[answerKey] == true
}

// form quotes every name, so that none can pass for a line of the question.
func (c *confirmer) form(p Pending) mcp.ElicitationParams {
	var text strings.Builder
	text.WriteString(heading(p.Preview) + "\n")
	for i, r := range p.Renames {
		if text.Len() > planBytes {
			fmt.Fprintf(&text, "\n\nand %d more, which a yes also approves.%s", len(p.Renames)-i, c.advice(p))
			break
		}
		fmt.Fprintf(&text, "\n%s → %s", smm.Quote(r.From), smm.Quote(r.To))
	}
	return mcp.ElicitationParams{Message: text.String(), RequestedSchema: schemaOf(reflect.TypeFor[approvalForm]())}
}

func heading(p renametask.Preview) string {
	files := fmt.Sprintf("these %d files", len(p.Renames))
	if len(p.Renames) == 1 {
		files = "this file"
	}
	verb := "Rename"
	if p.Action == renametask.Undo {
		verb = "Undo: move back"
	}
	folder := smm.Quote(p.Task.Folder)
	switch {
	case p.Task.Kind == renametask.KindFolder:
		return verb + " this folder?"
	case p.Task.Kind != renametask.KindFiling:
		return fmt.Sprintf("%s %s in %s?", verb, files, folder)
	case p.Action == renametask.Undo:
		return fmt.Sprintf("Undo: take %s back out of %s?", files, folder)
	default:
		verbs := map[renametask.Mode]string{renametask.ModeLink: "Hard-link", renametask.ModeMove: "Move", renametask.ModeCopy: "Copy"}
		return fmt.Sprintf("%s %s into %s?", verbs[p.Task.Mode], files, folder)
	}
}
