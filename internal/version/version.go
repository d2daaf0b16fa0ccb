// Package version says which build this is.
package version

// version is set by the Makefile through the linker.
var version = "dev"

// String is the build's version.
func String() string { return version }
