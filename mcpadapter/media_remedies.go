package mcpadapter

import (
	"github.com/folderkit/folderkit/renametask"
	"github.com/folderkit/folderkit/smm"
)

// wordings has every remedy that the library can give.
var wordings = map[smm.Remedy]wording{
	smm.ListFolders:       {tool: "get-media-folders", text: "get-media-folders shows where you may work"},
	smm.RemedyRecognize:   {tool: "recognize-folder", text: "call recognize-folder on it first", without: "this server cannot recognize folders, but the person can with smmctl"},
	smm.RemedyType:        {tool: "recognize-folder", text: "give recognize-folder its type"},
	smm.RemedyTitle:       {tool: "recognize-folder", text: "call recognize-folder on its folder with title and year"},
	smm.RemedyAlias:       {tool: "recognize-folder", text: "if it belongs there, call recognize-folder on the show or film with that title in aliases"},
	smm.RemedySeasons:     {tool: "recognize-folder", text: "call recognize-folder on the show with every season's length in seasons"},
	smm.RemedyFile:        {tool: "suggest-filing", text: "suggest-filing puts downloads into the library"},
	smm.RemedyTVFolder:    {text: "give tvFolder"},
	smm.RemedyMovieFolder: {text: "give movieFolder"},
	smm.RemedySettle:      {text: "try again in a few minutes"},
	smm.RemedyFolderAlias: {tool: "recognize-folder", text: "call recognize-folder on the library's folder that it belongs in, with its title in aliases"},

	renametask.ListTasks:        {tool: "list-rename-tasks", text: "list-rename-tasks gives the IDs"},
	renametask.ShowTask:         {tool: "get-rename-task", text: "get-rename-task says where each file is"},
	renametask.AddEntry:         {tool: "add-rename-file", text: "call add-rename-file first"},
	renametask.CheckEntries:     {tool: "remove-rename-file", text: "check the name against the folder and the task; remove-rename-file takes an entry out"},
	renametask.UseFolderRename:  {tool: "rename-folder", text: "rename-folder renames a folder"},
	renametask.UseFileTask:      {tool: "begin-rename-task", text: "to rename a file, start with begin-rename-task"},
	renametask.SkipMissing:      {tool: "undo-rename-task", text: "with skipMissing, undo-rename-task leaves such files out and moves the rest back"},
	renametask.RemedyRecover:    {text: "repeat the call once that task has ended"},
	renametask.RecoverElsewhere: {text: "the person can recover it by starting the program that began it, or with smmctl"},
	renametask.DeclareSoleWriter: {
		text: "tell the person: if nothing else writes there, they can start the server as its sole writer (smm-mcp -sole-writer)",
	},
	renametask.UseCopy:       {tool: "suggest-filing", text: "if the person agrees, call suggest-filing with mode copy"},
	renametask.UseMoveOrCopy: {tool: "suggest-filing", text: "ask the person whether suggest-filing should use mode move, which ends seeding, or copy"},
	renametask.UseLinkOrMove: {tool: "suggest-filing", text: "on the downloads' own disk, suggest-filing needs no room in mode link or move"},
}
