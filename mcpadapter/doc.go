// Package mcpadapter offers folderkit's library calls as tools on an mcp-go
// server. [AddMediaTools] and [AddMailTools] each add one set of tools to a
// server that the host owns, and serves with package mcpserve.
//
// No rule about files or mail lives here. A tool is a description, a struct
// for its arguments, a struct for its result and one library call, so whatever
// a tool does, a Go program can do with the same call. The schemas are
// generated from those structs.
//
// Every tool behaves alike:
//
//   - Arguments are read as models send them: null means absent, and "true",
//     "false" and "12" are read as meant. An unknown name is an error that
//     lists the known ones.
//   - A failure, even a panic, is a result with isError whose text says what
//     to do next. It never ends the server, and never advises a tool that
//     the server lacks.
//   - Large calls wait their turn, under one memory budget for the process.
//   - A client that asks for progress gets it, at most ten times a second.
//   - All four annotations are set, and [ReadOnly] follows from them.
//
// The tools are described in docs/tools.md.
package mcpadapter

//go:generate go test -run TestGeneratedFilesAreCurrent -update
