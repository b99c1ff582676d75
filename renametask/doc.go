// Package renametask renames files and folders in a media library so that every
// file moves or none does, nothing is ever overwritten, and all of it can be undone.
//
// Begin a task on a recognized folder, add renames, and end it. Swaps, cycles,
// chains and case-only changes work, sidecars follow their video, and missing
// folders are made. If the process is killed or the power fails part of the way,
// whoever takes the store's lock next puts every file back.
//
// All input and output goes through an [smm.FS] and a [Store]. Several goroutines
// and several processes may share one store.
package renametask
