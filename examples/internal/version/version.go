// Package version tells the programs which release they are.
package version

import "runtime/debug"

// String returns the module version that the go command stamped on the build.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
