package mcpadapter

import "github.com/folderkit/folderkit/smm"

const (
	recognizeElsewhere = "this server cannot recognize folders; the person can, with smmctl tidy"
	toRecognize        = "recognize-folder"
)

// wordings has every remedy that the library can give.
var wordings = map[smm.Remedy]wording{
	"list-folders":      {tool: "get-media-folders", text: "get-media-folders shows where you may work"},
	"recognize-first":   {tool: toRecognize, text: "call recognize-folder on it first", without: recognizeElsewhere},
	"give-type":         {tool: toRecognize, text: "give recognize-folder its type"},
	"give-title":        {tool: toRecognize, text: "give recognize-folder the title and year"},
	"give-alias":        {tool: toRecognize, text: "if it belongs here, give recognize-folder that title in aliases"},
	"give-seasons":      {tool: toRecognize, text: "give recognize-folder every season's length in seasons"},
	"file-downloads":    {tool: "suggest-filing", text: "suggest-filing puts downloads into the library"},
	"give-tv-folder":    {text: "give tvFolder"},
	"give-movie-folder": {text: "give movieFolder"},
	"settle":            {text: "try again in a few minutes"},
	"give-folder-alias": {tool: toRecognize, text: "call recognize-folder on the library's folder that it belongs in, with its title in aliases"},

	"list-tasks":        {tool: "list-rename-tasks", text: "list-rename-tasks gives the IDs"},
	"show-task":         {tool: "get-rename-task", text: "get-rename-task says where each file is"},
	"add-entry":         {tool: "add-rename-file", text: "call add-rename-file first"},
	"check-entries":     {tool: "remove-rename-file", text: "check the name against the folder and the task; remove-rename-file takes an entry out"},
	"use-folder-rename": {tool: "rename-folder", text: "rename-folder renames a folder"},
	"use-file-task":     {tool: "begin-rename-task", text: "to rename a file, start with begin-rename-task"},
	"skip-missing":      {tool: "undo-rename-task", text: "with skipMissing, undo-rename-task leaves such files out and moves the rest back"},
	"recover-elsewhere": {text: "the person can recover it by starting the program that began it, or with smmctl"},
	"declare-sole-writer": {
		text: "tell the person: if nothing else writes there, they can start the server as its sole writer (smm-mcp -sole-writer)",
	},
	"use-copy":         {tool: "suggest-filing", text: "if the person agrees, call suggest-filing with mode copy"},
	"use-move-or-copy": {tool: "suggest-filing", text: "ask the person whether suggest-filing should use mode move, which ends seeding, or copy"},
	"use-link-or-move": {tool: "suggest-filing", text: "on the downloads' own disk, suggest-filing needs no room in mode link or move"},
}
