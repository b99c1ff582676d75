// Package realdisks has no code, only tests. They run the built programs on the disks
// that people keep media on (mergerfs, rclone, NTFS, exFAT), on disks that vanish or
// hang, and as other users.
//
// They need Linux and root, mount what they need, and unmount it again. A test that
// lacks a tool is skipped, or fails if FOLDERKIT_REQUIRE_ALL is 1.
package realdisks
