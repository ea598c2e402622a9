package web

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"testing"
)

var (
	staticImport = regexp.MustCompile(`(?m)^import [^;]* from "(.+)";$`)
	loadedModule = regexp.MustCompile(`(?:type="module" src|rel="modulepreload" href)="assets/VERSION/(.+)"`)
)

// importsOf returns the modules that a module imports at its top.
func importsOf(t *testing.T, module string) (imported []string) {
	source, err := assets.ReadFile("assets/" + module)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range staticImport.FindAllSubmatch(source, -1) {
		imported = append(imported, path.Join(path.Dir(module), string(match[1])))
	}
	return imported
}

func TestPagePreloadsExactlyWhatItsFirstScreenImports(t *testing.T) {
	needed := map[string]bool{}
	for queue := []string{"start/main.js"}; len(queue) > 0; queue = queue[1:] {
		if !needed[queue[0]] {
			needed[queue[0]], queue = true, append(queue, importsOf(t, queue[0])...)
		}
	}
	page, _ := assets.ReadFile("assets/index.html")
	var loaded []string
	for _, match := range loadedModule.FindAllSubmatch(page, -1) {
		loaded = append(loaded, string(match[1]))
	}
	if slices.Sort(loaded); !slices.Equal(loaded, slices.Sorted(maps.Keys(needed))) {
		t.Errorf("the page loads\n%v, but needs\n%v", loaded, slices.Sorted(maps.Keys(needed)))
	}
}

func TestImportsRunOneWay(t *testing.T) {
	layers := []string{"start", "places", "parts", "lib"}
	modules, _ := fs.Glob(assets, "assets/*/*.js")
	for _, module := range modules {
		module = module[len("assets/"):]
		for _, imported := range importsOf(t, module) {
			if slices.Index(layers, path.Dir(imported)) < slices.Index(layers, path.Dir(module)) {
				t.Errorf("%s imports %s", module, imported)
			}
		}
	}
}

func TestAnyChangeGivesAllFilesNewPaths(t *testing.T) {
	before := joinStylesAndHash(map[string][]byte{"lib/a.js": []byte("1"), "styles/b.css": []byte("2")})
	if after := joinStylesAndHash(map[string][]byte{"lib/a.js": []byte("3"), "styles/b.css": []byte("2")}); after == before {
		t.Errorf("both are %s", before)
	}
}
