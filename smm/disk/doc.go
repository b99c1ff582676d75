// Package disk holds the view of a disk and the rules for paths, links and removals,
// which packages smm and renametask share. Most programs need not import it: smm has the
// names that they need.
//
// The author of a filesystem does. [FS] is all that one must implement, and [AccessFS],
// [CopyFS], [LinkFS], [LockFS], [RemoveFS] and [VolumeFS] are optional. Each has plain
// functions, such as [Lock] and [HardLink], that say what happens without it. No method of
// any of them can replace a file or remove its last copy.
//
// A type that wraps a filesystem by embedding [FS] hides the optional abilities of the
// one inside. To keep them, embed the concrete type.
package disk
