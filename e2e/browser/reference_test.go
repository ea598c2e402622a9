package browser

import (
	"fmt"
	"path"
	"testing"

	"codebreaker/e2e/harness"
)

// expand opens an operation of the reference. It closes the others but for a guess, since each open one slows the page.
func (b tab) expand(operation string) (block string) {
	b.Helper()
	block = "#operations-" + operation
	b.expect(fmt.Sprintf(`!!$(%q)`, block), "true")
	b.eval(fmt.Sprintf(`$$("%s:not(.is-open), .opblock.is-open:not(%[1]s, #operations-Games-playGuess)")
		.forEach((block) => block.querySelector(".opblock-summary-control").click())`, block))
	// Swagger UI shows the responses once it has resolved the operation. Execute would hang before that.
	b.expect(fmt.Sprintf(`!!$("%s .responses-table")`, block), "true")
	return block
}

// execute sends an operation as it stands, and waits for a text in the reply.
func (b tab) execute(operation, want string) {
	b.Helper()
	block := b.expand(operation)
	b.eval(fmt.Sprintf(`$("%s .execute").click()`, block)) // a pointer could miss while the page scrolls
	b.sees(block+" .live-responses-table", want)
}

func TestReferenceUsesTheNewestIdInAnyOrder(t *testing.T) {
	t.Parallel()
	api := harness.StartAPI(t)
	b := newBrowser(t).visit(api.URL() + "//docs") // as from a base URL that ends in a slash
	idField := b.expand("Games-playGuess") + ` [data-param-name="id"] input`
	b.execute("Games-createGame", "in_progress")
	b.execute("Games-playGuess", `"turn": 1`)

	old := api.Connect().NewGame("")
	api.Connect().GiveUp(old)
	b.typeInto(idField, path.Base(old))
	// The field hands its value on after a pause, so the guess is sent until it has.
	b.expect(`($("#operations-Games-playGuess .execute").click(), $("#operations-Games-playGuess").innerText.includes("game_over"))`, "true")
	b.execute("Games-createGame", "in_progress")
	b.expect(fmt.Sprintf(`$(%q).value === %q`, idField, path.Base(old)), "false")
	b.execute("Games-playGuess", `"remaining_guesses": 9`)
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

	b.sees(b.expand("Challenges-openChallenge")+" .examples-select-element", "A room that you run")
	b.eval(`Object.assign($("#operations-Challenges-openChallenge .examples-select-element"), { value: "room" }).dispatchEvent(new Event("change", { bubbles: true }))`)
	b.execute("Challenges-openChallenge", "host_key")
	b.execute("Challenges-joinChallenge", `"waiting": true`)
	b.execute("Host-changeChallenge", "starts_at")
	b.execute("Host-listPlayerGames", `"round": 1`)
	b.checkWithAxe()
}
