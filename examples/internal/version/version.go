// Package version tells the programs which release they are.
package version

import (
	"flag"
	"runtime/debug"
)

// Flag adds -version to flags.
func Flag(flags *flag.FlagSet) *bool {
	return flags.Bool("version", false, "print the version and exit")
}

// String returns the module version that the go command stamped on the build.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
