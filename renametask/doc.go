// Package renametask renames files and folders in a media library, and files downloads
// into it, so that every file moves or none does, nothing is ever overwritten, no
// file's last copy is removed, and all of it can be undone.
//
// [Service.PlanTidy] and [Service.PlanFiling] work out whole jobs. For renames of your
// own, begin a task on a recognized folder, add renames, and end it. Swaps, cycles,
// chains and case-only changes work, sidecars follow their video, and missing folders
// are made. If the process is killed, the power fails or the disk drops out part of the
// way, the next call about that folder puts every file back.
//
// All input and output goes through an [smm.FS] and a [Store]. Several goroutines and
// several processes may share one store. With a [ClaimStore], calls about unrelated
// folders do not wait for each other.
package renametask
