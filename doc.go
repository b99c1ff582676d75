// Package folderkit lets an AI assistant list, rename and file a person's media
// without ever losing one, and list their mail folders. This package only finds
// the folder for their history; open the one that fits the job:
//
//   - [github.com/folderkit/folderkit/renametask] renames files and folders, all
//     or nothing, with preview, undo and recovery. Start here.
//   - [github.com/folderkit/folderkit/smm] lists a media library, recognizes
//     shows and films, and works out their names.
//   - [github.com/folderkit/folderkit/mailfolders] lists mail folders from IMAP,
//     Microsoft 365, Thunderbird, Outlook for Mac and Maildir.
//   - [github.com/folderkit/folderkit/mcpadapter] adds either tool set to an MCP
//     server.
//
// The first three hold every rule and reach the system only through small
// interfaces. The drivers in their subpackages implement those interfaces, so a
// program links only the ones that it imports.
package folderkit
