// Package templates holds the wording of news and the pages of the site. An operator overrides a
// file by putting one of the same name in a folder of their own.
package templates

import (
	"embed"
	"errors"
	"io/fs"
	"os"
)

//go:embed news.tmpl pages
var builtIn embed.FS

// FS serves the files in dir, where it has them, before the built-in ones. Dir may be empty.
func FS(dir string) fs.FS {
	if dir == "" {
		return builtIn
	}
	return overlay{os.DirFS(dir)}
}

type overlay struct{ own fs.FS }

func (o overlay) Open(name string) (fs.File, error) {
	info, err := fs.Stat(o.own, name)
	isFolder := err == nil && info.IsDir()
	if isFolder || errors.Is(err, fs.ErrNotExist) {
		return builtIn.Open(name)
	}
	return o.own.Open(name)
}
