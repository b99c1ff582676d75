// Package disk holds the view of a disk and the rules for paths, which packages smm
// and renametask share. Programs seldom import it: smm has the names that they need.
package disk
