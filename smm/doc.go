// Package smm reads a person's media library: it resolves the paths that people
// and assistants type, lists files, finds sidecars, recognizes shows and films,
// and suggests names for them. A [Library] does this for one folder. A [Planner]
// works out whole jobs, such as tidying every show or filing downloads, and with a
// [ShowFinder] it looks shows up in a [Catalog].
//
// Nothing here changes a file or stores anything; package renametask does that.
// All input goes through an [FS], and a [Library] answers for no path outside
// that filesystem's roots, whichever links lead there.
//
// Errors wrap the Err values of this package in an [*Error], which names the
// path and the next step.
package smm
