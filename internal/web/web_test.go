package web

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var importLine = regexp.MustCompile(`(?m)^import [^;]* from "(.+)";$`)

// importsOf returns the paths, below src/, of the modules that a module imports.
func importsOf(t *testing.T, module string) (imported []string) {
	source, err := os.ReadFile("src/" + module)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range importLine.FindAllSubmatch(source, -1) {
		imported = append(imported, path.Join(path.Dir(module), string(match[1])))
	}
	return imported
}

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"screens", "dialogs", "parts", "lib", "../generated"}
	modules, _ := fs.Glob(os.DirFS("src"), "*/*.ts")
	if len(modules) == 0 {
		t.Fatal("there are no modules")
	}
	for _, module := range slices.DeleteFunc(modules, func(name string) bool { return strings.Contains(name, ".test.") }) {
		layer := slices.Index(layers, path.Dir(module))
		for _, imported := range importsOf(t, module) {
			if layer < 0 || slices.Index(layers, path.Dir(imported)) < layer {
				t.Errorf("%s imports %s", module, imported)
			}
		}
	}
}

func TestEveryFileThatThePagesNameIsServed(t *testing.T) {
	files, err := Assets()
	if err != nil {
		t.Fatal(err)
	}
	texts := gameHTML + string(files["docs.html"].content) + string(files["manifest.webmanifest"].content)
	named := regexp.MustCompile(`(?:="assets/|"src": ")([^"]+)`).FindAllStringSubmatch(texts, -1)
	for _, match := range named {
		if _, isServed := files[match[1]]; !isServed {
			t.Errorf("%s is not served", match[1])
		}
	}
	if len(named) == 0 {
		t.Error("the pages name no file")
	}
}

func TestGameIsOneReplyUnderAStrictPolicy(t *testing.T) {
	game := Game()
	for tag, directive := range map[string]string{"script": "script-src ", "style": "style-src "} {
		inlined := regexp.MustCompile(`(?s)<`+tag+`[^>]*>(.*?)</`+tag+`>`).FindAllSubmatch(game.content, -1)
		if len(inlined) != 1 || len(inlined[0][1]) == 0 || !strings.Contains(game.policy, directive+hashSource(string(inlined[0][1]))+";") {
			t.Errorf("%d of <%s> under the policy %s", len(inlined), tag, game.policy)
		}
	}
}

func TestGameFitsInItsSize(t *testing.T) {
	const most = 55_000
	request, reply := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", "gzip")
	if err := Game().Serve(reply, request); err != nil || reply.Body.Len() > most {
		t.Errorf("the page has %d bytes, want at most %d: %v", reply.Body.Len(), most, err)
	}
}
