//go:build unix

package model

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner gives a replaced file its group and owner back, where that is permitted.
func keepOwner(path string, before fs.FileInfo) {
	if stat, ok := before.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, -1, int(stat.Gid))
		_ = os.Chown(path, int(stat.Uid), -1)
	}
}
