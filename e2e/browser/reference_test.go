package browser

import (
	"fmt"
	"testing"

	"codebreaker/e2e/harness"
)

// execute opens an operation of the reference if need be, sends it as it stands, and waits for a text in the reply.
func (b tab) execute(operation, want string) {
	b.Helper()
	block := "#operations-" + operation
	b.expect(fmt.Sprintf(`!!$(%q)`, block), "true")
	b.eval(fmt.Sprintf(`$("%s:not(.is-open) .opblock-summary-control")?.click()`, block))
	b.sees(block+" .execute", "Execute")
	// A pointer could miss while the page scrolls, and Swagger UI ignores a click until it has resolved the operation.
	b.eval(fmt.Sprintf(`$("%s .execute").click()`, block))
	b.expect(fmt.Sprintf(`!!$("%s :is(.loading-container, .live-responses-table)") || $("%[1]s .execute").click()`, block), "true")
	b.sees(block+" .live-responses-table", want)
}

func TestReferencePlaysAndHostsWithoutPasting(t *testing.T) {
	t.Parallel()
	b := newBrowser(t).onPhone().visit(harness.StartAPI(t).URL() + "/docs")
	b.execute("Games-createGame", "in_progress")
	b.execute("Games-playGuess", `"turn": 1`)
	b.expect(`$$(".highlight-code :is(.copy-to-clipboard, .download-contents)").map((button) =>
		button.getBoundingClientRect().top >= button.parentElement.querySelector("pre").getBoundingClientRect().bottom).reduce((a, b) => a && b)`, "true")
	b.execute("Challenges-openChallenge", "closes_at")
	b.execute("Challenges-joinChallenge", `"player": "Ada"`)
	b.execute("Games-resignGame", `"player": "Ada"`)
	b.execute("Games-playGuess", "game_over") // it was open already
	b.execute("Challenges-getChallenge", `"status": "lost"`)
	b.expect("document.documentElement.scrollWidth <= innerWidth", "true")

	b.sees("#operations-Challenges-openChallenge .examples-select-element", "A room that you run")
	b.eval(`Object.assign($("#operations-Challenges-openChallenge .examples-select-element"), { value: "room" }).dispatchEvent(new Event("change", { bubbles: true }))`)
	b.execute("Challenges-openChallenge", "host_key")
	b.execute("Challenges-joinChallenge", `"waiting": true`)
	b.execute("Host-changeChallenge", "starts_at")
	b.execute("Host-listPlayerGames", `"round": 1`)
	b.checkWithAxe()
}
