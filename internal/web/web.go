// Package web holds the web game and the API reference. The game is one reply: its
// script and styles are bundled from src/ into generated/, and inlined in its HTML.
package web

//go:generate go run ./bundler

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"regexp"
	"strings"

	swaggerui "github.com/swaggest/swgui/v5/static"
)

var (
	//go:embed static/docs.* static/manifest.webmanifest static/icon* generated/docs.js
	assets embed.FS

	//go:embed static/index.html
	gameHTML string
	//go:embed generated/page.js
	gameScript string
	//go:embed generated/page.css
	gameStyles string
)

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
	name    string
	policy  string // its Content-Security-Policy
	content []byte // as it is embedded
	body    Body
}

// indentation is for those who read the source. The page has no element in which it would show.
var indentation = regexp.MustCompile(`(?m)^ +`)

// Game returns the web game's page. Its policy allows the inlined script and styles, and no others.
func Game() File {
	inline := strings.NewReplacer(
		`<style></style>`, `<style>`+gameStyles+`</style>`,
		`<script type="module"></script>`, `<script type="module">`+gameScript+`</script>`,
	)
	html := indentation.ReplaceAllString(gameHTML, "")
	file := newFile("index.html", []byte(inline.Replace(html)))
	file.policy = policy(hashSource(gameScript), hashSource(gameStyles))
	return file
}

// Assets returns the other files by their names.
func Assets() (map[string]File, error) {
	files := map[string]File{}
	for source, pattern := range map[embed.FS]string{assets: "*/*", swaggerui.FS: "swagger-ui*.gz"} {
		paths, err := fs.Glob(source, pattern)
		if err != nil {
			return nil, err
		}
		for _, embeddedPath := range paths {
			content, err := source.ReadFile(embeddedPath)
			if err != nil {
				return nil, err
			}
			file := newFile(path.Base(embeddedPath), content)
			files[file.name] = file
		}
	}
	return files, nil
}

// policy lets a page load nothing from another host. Both pages draw some images from data: URLs.
func policy(scriptSource, styleSource string) string {
	return "default-src 'none'; script-src " + scriptSource + "; style-src " + styleSource + "; img-src 'self' data:; " +
		"connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}

func hashSource(inlined string) string {
	hash := sha256.Sum256([]byte(inlined))
	return "'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
}

func newFile(embeddedName string, content []byte) File {
	name, isGzipped := strings.CutSuffix(embeddedName, ".gz")
	newBody := NewBody
	if isGzipped {
		newBody = newGzippedBody
	}
	etag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(content))
	return File{name: name, policy: policy("'self'", "'self'"), content: content, body: newBody(content, etag)}
}

// OneLevelDown returns the reference as it must read at a path that ends in a slash, since its links are relative.
func (f File) OneLevelDown() File {
	return newFile(f.name, bytes.ReplaceAll(f.content, []byte(`="assets/`), []byte(`="../assets/`)))
}

// Serve answers a request for the file. Browsers keep a copy but ask whether it is current, so a new release shows at once.
func (f File) Serve(w http.ResponseWriter, r *http.Request) error {
	header := w.Header()
	header.Set("Cache-Control", "no-cache")
	header.Set("Content-Security-Policy", f.policy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Content-Type", contentTypes[path.Ext(f.name)])
	return f.body.Serve(w, r)
}
