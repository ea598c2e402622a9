package e2e

import (
	"fmt"
	"testing"
)

// execute opens an operation of the reference if need be, sends it as it stands, and waits for a text in the reply.
func (b tab) execute(operation, want string) {
	b.Helper()
	block := "#operations-" + operation
	b.expect(fmt.Sprintf(`!!$(%q)`, block), "true")
	b.eval(fmt.Sprintf(`$("%s:not(.is-open) .opblock-summary-control")?.click()`, block))
	b.sees(block+" .execute", "Execute")
	b.eval(fmt.Sprintf(`$("%s .execute").click()`, block)) // the page may still be scrolling, so a pointer could miss
	b.sees(block+" .live-responses-table", want)
}

func TestReferencePlaysWithoutPasting(t *testing.T) {
	t.Parallel()
	b := newBrowser(t).onPhone().visit(startAPI(t).url() + "/docs")
	b.execute("Games-createGame", "in_progress")
	b.execute("Games-playGuess", `"turn": 1`)
	b.expect(`$$(".highlight-code :is(.copy-to-clipboard, .download-contents)").map((button) =>
		button.getBoundingClientRect().top >= button.parentElement.querySelector("pre").getBoundingClientRect().bottom).reduce((a, b) => a && b)`, "true")
	b.checkWithAxe()
	b.execute("Challenges-openChallenge", "closes_at")
	b.execute("Challenges-joinChallenge", `"player": "Ada"`)
	b.execute("Games-resignGame", `"player": "Ada"`)
	b.execute("Games-playGuess", "game_over") // it was open already
	b.execute("Challenges-getChallenge", `"status": "lost"`)
	b.expect("document.documentElement.scrollWidth <= innerWidth", "true")
}

func TestReferenceHostsWithoutPasting(t *testing.T) {
	t.Parallel()
	b := newBrowser(t).onPhone().visit(startAPI(t).url() + "/docs#/Challenges/openChallenge")
	b.sees("#operations-Challenges-openChallenge .examples-select-element", "A room that you run")
	b.eval(`Object.assign($("#operations-Challenges-openChallenge .examples-select-element"), { value: "room" }).dispatchEvent(new Event("change", { bubbles: true }))`)
	b.execute("Challenges-openChallenge", "host_key")
	b.execute("Challenges-joinChallenge", `"waiting": true`)
	b.execute("Host-changeChallenge", "starts_at")
	b.execute("Host-listPlayerGames", `"round": 1`)
	b.checkWithAxe()
}
