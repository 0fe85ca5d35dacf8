//go:build !unix

package model

import "io/fs"

// keepOwner has nothing to do where files inherit access from their folder.
func keepOwner(string, fs.FileInfo) {}
