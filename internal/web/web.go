// Package web holds the pages and the files that they load. Nothing is built:
// browsers get the files as they are written, with the style sheets end to end.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	swaggerui "github.com/swaggest/swgui/v5/static"
)

//go:embed assets
var assets embed.FS

const strictPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; manifest-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; img-src 'self'"

// Swagger UI's style sheet draws its icons from data: URLs.
const referencePolicy = strictPolicy + " data:"

// contentTypes is spelled out because package mime asks the system, and
// Windows often calls a script text/plain.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".svg":         "image/svg+xml",
	".png":         "image/png",
	".webmanifest": "application/manifest+json",
}

// File is a page or an asset, ready to serve.
type File struct {
	name      string
	immutable bool   // its path holds the hash
	content   []byte // as it is embedded
	body      Body
}

// Files returns every page and asset by its path below /assets. The path of a file in a folder
// starts with a hash of all the files, so a browser can keep it for good, and relative imports still work.
// It is also below "latest", which gives the spec an example that stays true.
func Files() (map[string]File, error) {
	own, err := readAll(assets, "assets/*.*", "assets/*/*")
	if err != nil {
		return nil, err
	}
	swagger, err := readAll(swaggerui.FS, "swagger-ui*.gz")
	if err != nil {
		return nil, err
	}
	files, version := map[string]File{}, joinStylesAndHash(own)
	for name, content := range own {
		if strings.Contains(name, "/") {
			file := newFile(name, content)
			files["latest/"+name] = file
			file.immutable = true
			files[version+"/"+name] = file
		} else {
			files[name] = newFile(name, bytes.ReplaceAll(content, []byte("VERSION/"), []byte(version+"/")))
		}
	}
	for name, content := range swagger {
		file := newFile(name, content)
		files[file.name] = file
	}
	return files, nil
}

func readAll(source embed.FS, patterns ...string) (map[string][]byte, error) {
	contents := map[string][]byte{}
	for _, pattern := range patterns {
		paths, err := fs.Glob(source, pattern)
		if err != nil {
			return nil, err
		}
		for _, p := range paths {
			if contents[strings.TrimPrefix(p, "assets/")], err = source.ReadFile(p); err != nil {
				return nil, err
			}
		}
	}
	return contents, nil
}

// joinStylesAndHash adds styles/all.css, which saves a first visit some requests, and returns a hash of all the files.
func joinStylesAndHash(contents map[string][]byte) string {
	var styles []byte
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		fmt.Fprintf(digest, "%s %x\n", name, sha256.Sum256(contents[name]))
		if path.Dir(name) == "styles" {
			styles = append(styles, contents[name]...)
		}
	}
	contents["styles/all.css"] = styles
	return fmt.Sprintf("%.6x", digest.Sum(nil))
}

func newFile(embeddedName string, content []byte) File {
	etag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(content))
	if name, isGzipped := strings.CutSuffix(embeddedName, ".gz"); isGzipped {
		return File{name: name, content: content, body: newGzippedBody(content, etag)}
	}
	return File{name: embeddedName, content: content, body: NewBody(content, etag)}
}

// OneLevelDown returns a page as it must read at a path that ends in a slash, since its links are relative.
func (f File) OneLevelDown() File {
	return newFile(f.name, bytes.ReplaceAll(f.content, []byte(`="assets/`), []byte(`="../assets/`)))
}

// Serve answers a request for the file. Of one without the hash in its path, browsers
// keep a copy but ask whether it is current, so a new release shows at once.
func (f File) Serve(w http.ResponseWriter, r *http.Request) error {
	header := w.Header()
	if f.immutable {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		header.Set("Cache-Control", "no-cache")
	}
	header.Set("Content-Security-Policy", strictPolicy)
	if f.name == "docs.html" {
		header.Set("Content-Security-Policy", referencePolicy)
	}
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Type", contentTypes[path.Ext(f.name)])
	return f.body.Serve(w, r)
}
