package api

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"codebreaker/e2e/harness"
)

func TestArchivesGetEveryLicence(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	harness.Output(t, harness.InRepo("."), "tools/licences.sh", dir)
	for file, want := range map[string]string{
		"go/LICENSE": "The Go Authors",
		"github.com/hashicorp/golang-lru/v2/simplelru/LICENSE_list": "The Go Authors",
		"swagger-ui/NOTICE":                           "SmartBear",
		"swagger-ui/swagger-ui-bundle.js.LICENSE.txt": "react",
	} {
		if text, err := os.ReadFile(filepath.Join(dir, file)); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s does not name %s: %v", file, want, err)
		}
	}
}

func TestSwaggerUIsNoticesAreOfTheVersionThatIsServed(t *testing.T) {
	t.Parallel()
	served := harness.Output(t, ".", "curl", "-sf", harness.StartAPI(t).URL()+"/assets/swagger-ui-bundle.js")
	if served != harness.ReadFile("tools/node_modules/swagger-ui-dist/swagger-ui-bundle.js") {
		t.Error("the server has another version of Swagger UI than tools/package.json")
	}
}
