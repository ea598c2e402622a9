// Package web holds the pages and the files that they load. Nothing is built:
// browsers get the files as they are written.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"

	swaggerui "github.com/swaggest/swgui/v5/static"
)

//go:embed assets
var assets embed.FS

const strictPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; img-src 'self'"

// Swagger UI's style sheet draws its icons from data: URLs.
const referencePolicy = strictPolicy + " data:"

// contentTypes is spelled out because package mime asks the system, and
// Windows often calls a script text/plain.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

// File is a page or an asset, ready to serve.
type File struct {
	name    string
	content []byte // as it is embedded
	body    Body
}

// Files returns every page and asset by its name.
func Files() (map[string]File, error) {
	files := map[string]File{}
	for source, pattern := range map[embed.FS]string{assets: "assets/*", swaggerui.FS: "swagger-ui*.gz"} {
		paths, err := fs.Glob(source, pattern)
		if err != nil {
			return nil, err
		}
		for _, p := range paths {
			content, err := source.ReadFile(p)
			if err != nil {
				return nil, err
			}
			file := newFile(path.Base(p), content)
			files[file.name] = file
		}
	}
	return files, nil
}

func newFile(embeddedName string, content []byte) File {
	etag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(content))
	if name, isGzipped := strings.CutSuffix(embeddedName, ".gz"); isGzipped {
		return File{name, content, newGzippedBody(content, etag)}
	}
	return File{embeddedName, content, NewBody(content, etag)}
}

// OneLevelDown returns a page as it must read at a path that ends in a slash, since its links are relative.
func (f File) OneLevelDown() File {
	return newFile(f.name, bytes.ReplaceAll(f.content, []byte(`="assets/`), []byte(`="../assets/`)))
}

// Serve answers a request for the file. Browsers keep a copy but ask whether it
// is current, so a new release shows at once.
func (f File) Serve(w http.ResponseWriter, r *http.Request) error {
	header := w.Header()
	header.Set("Cache-Control", "no-cache")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Security-Policy", strictPolicy)
	if f.name == "docs.html" {
		header.Set("Content-Security-Policy", referencePolicy)
	}
	header.Set("Content-Type", contentTypes[path.Ext(f.name)])
	return f.body.Serve(w, r)
}
