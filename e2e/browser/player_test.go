package browser

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"codebreaker/e2e/harness"
	"codebreaker/internal/rules"
)

// link returns the fragment that opens a new game.
func link(api *harness.Process, settings string) string {
	return "/#" + api.Connect().OK("POST", "/games", settings).Answer().ID
}

func openGame(t *testing.T, settings string) (tab, *harness.Process) {
	t.Helper()
	api := harness.StartAPI(t)
	return newBrowser(t).visit(api.URL() + link(api, settings)), api
}

func box(position int) string {
	return fmt.Sprintf(`[role=radiogroup][aria-label="Position %d"]`, position)
}

// choose clicks a digit in each box; a space skips one.
func (b tab) choose(digits string) {
	b.Helper()
	for i, digit := range digits {
		if digit != ' ' {
			b.click(fmt.Sprintf(`%s [value="%c"]`, box(i+1), digit))
		}
	}
}

func (b tab) guess(guesses ...string) {
	b.Helper()
	for _, guess := range guesses {
		b.press(guess + kb.Enter)
	}
}

// dismiss expects a modal alert with these texts, and closes it with Escape.
func (b tab) dismiss(texts ...string) {
	b.Helper()
	for _, text := range texts {
		b.sees("dialog[role=alertdialog]:modal", text)
	}
	b.press(kb.Escape)
	b.expect(fmt.Sprintf(`$("#alert").open && $("#alert").innerText.includes(%q)`, texts[0]), "false")
	b.awaitClose()
	b.expect(`document.activeElement === document.body`, "false")
}

// agree expects a question, and says yes.
func (b tab) agree(question string) {
	b.Helper()
	b.sees("dialog[role=alertdialog]:modal", question)
	b.tap("#alert-ok")
	b.awaitClose()
	b.settle()
}

// awaitClose waits for the next frame, with which Chromium tells the page that a dialog has closed.
func (b tab) awaitClose() {
	b.Helper()
	b.eval("new Promise(requestAnimationFrame)")
}

const boxesScript = `$$("[role=radiogroup]").map((box) => box.querySelector(":checked")?.value ?? "_").join("")`

// boxesHold writes an empty box as _.
func (b tab) boxesHold(want string) {
	b.Helper()
	b.expect(boxesScript, want)
}

func (b tab) boardShows(turn int, history ...string) {
	b.Helper()
	b.expect(`$("input#turn[readonly]").value`, fmt.Sprint(turn))
	b.expect(`$("#history[readonly]").value`, strings.Join(history, "\n"))
}

func (b tab) focusIsIn(selector string) {
	b.Helper()
	b.expect(fmt.Sprintf(`$(%q).contains(document.activeElement)`, selector), "true")
}

// showsFieldError expects a mistake beside a field that has the focus.
func (b tab) showsFieldError(field, text string) {
	b.Helper()
	b.sees(fmt.Sprintf(`label:has(%s[aria-invalid]:focus) + [role=alert]`, field), text)
}

func fragmentOf(challenge string) string {
	return strings.Replace(challenge, "challenges/", "#challenge=", 1)
}

func (b tab) standingsAre(rows ...string) {
	b.Helper()
	b.expect(`$$("#standings tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent.trim()).join("|")).join("\n")`, strings.Join(rows, "\n"))
}

func (b tab) joinAs(name string) {
	b.Helper()
	b.sees("#join", "Join")
	b.enter("#player", name+kb.Enter)
	b.sees("#caption", name)
}

// copied presses a Copy button, and returns what it put on the clipboard.
func (b tab) copied(container string) string {
	b.Helper()
	b.eval(`navigator.clipboard.writeText = async (text) => (window.copied = text)`)
	b.pressCopy(container)
	return b.eval("window.copied")
}

// pressCopy waits until the button has confirmed, which it does only for a moment.
func (b tab) pressCopy(container string) {
	b.Helper()
	b.sees(container+" .copy", "Copy")
	b.eval(fmt.Sprintf(`(window.confirmed = "", new MutationObserver(([change]) => (confirmed ||= change.addedNodes[0].data))
		.observe($("%s .copy"), { childList: true }))`, container))
	b.click(container + " .copy")
	b.expect("confirmed", "Copied")
}

func dailyCode(c *harness.Conn, date string) string {
	return c.GiveUp(c.NewGame(`{"daily":"` + date + `"}`))
}

// miss returns a guess that is not the code, and its line in the history.
func miss(code string) (guess, line string) {
	if guess = "1122"; code == guess {
		guess = "3344"
	}
	return guess, guess + "  " + cmp.Or(rules.Score(rules.Code(code), rules.Code(guess)).String(), "–")
}

func (b tab) winDaily(c *harness.Conn, date string) {
	b.Helper()
	b.guess(dailyCode(c, date))
	b.dismiss("You won")
}

// catchDownloads puts a download in window.saved, and its name in window.named.
func (b tab) catchDownloads() {
	b.eval(`(URL.createObjectURL = (blob) => (window.saved = blob, "#"), HTMLAnchorElement.prototype.click = function () { window.named = this.download })`)
}
