// Package crossbrowser plays the web game once in Firefox and once in WebKit. Package browser has the thorough tests.
package crossbrowser

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"codebreaker/e2e/harness"
)

func TestMain(m *testing.M) { harness.RunTests(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestPlays(t *testing.T) {
	for name, start := range map[string]func(*testing.T) driver{"Firefox": startFirefox, "WebKit": startWebKit} {
		t.Run(name, func(t *testing.T) { play(page{t, start(t)}, harness.StartAPI(t)) })
	}
}

func play(p page, api *harness.Process) {
	c := api.Connect()
	p.open(api.URL() + strings.Replace(c.NewGame(harness.Code1234), "games/", "#", 1))
	p.sees("#status", "10 guesses left")
	for position, digit := range "2536" {
		p.click(fmt.Sprintf(`[name="position-%d"][value="%c"]`, position+1, digit))
	}
	p.click("#guess")
	p.sees("#status", "2536: 1 in the right place, 1 in the wrong place")
	p.typeAndEnter("1234")
	p.dismiss("You broke the code 1234 in 2 guesses")
	p.sees("#review", "1,296 codes")
	p.click("#statistics")
	p.dismiss("2.0")

	host := c.Host(`"code":"4321"`)
	link := api.URL() + strings.Replace(host.Challenge, "challenges/", "#challenge=", 1)
	p.open(link)
	p.click("#player")
	p.typeAndEnter("ada")
	p.sees("#status", "10 guesses left")
	p.typeAndEnter("4321")
	p.dismiss("You broke the code 4321 in 1 guess")
	p.sees("#standings", "won in 1")
	p.sees("#review", "1,296 codes") // it moves the footer when it arrives

	p.click("#transfer")
	p.sees("dialog[open]", p.whatATransferSays())

	host.Change(`{"status":"closed"}`)
	p.open(link + "&watch")
	p.sees("#podium", "ada")
}

// page is a browser's one tab.
type page struct {
	*testing.T
	send driver
}

func (p page) open(url string) {
	must(p.send(navigate, object{"url": "about:blank"}))
	must(p.send(navigate, object{"url": url}))
}

// await waits until a script about an element, e, returns something.
func (p page) await(selector, script string) any {
	p.Helper()
	script = fmt.Sprintf("const e = document.querySelector(%q); if (!e?.getClientRects().length) return null; %s", selector, script)
	for start := time.Now(); time.Since(start) < harness.Patience; time.Sleep(50 * time.Millisecond) {
		if value := must(p.send(executeScript, object{"script": script, "args": []any{}})); value != nil {
			return value
		}
	}
	p.Fatalf("gave up waiting for %s", script)
	return nil
}

func (p page) sees(selector, text string) {
	p.Helper()
	p.await(selector, fmt.Sprintf("return e.innerText.includes(%q) || null", text))
}

func (p page) whatATransferSays() string {
	if p.await("body", `return "CompressionStream" in window`) == true {
		return "Save as a file"
	}
	return "too old for that"
}

func (p page) click(selector string) {
	p.Helper()
	centre := p.await(selector, `if (e.matches(":disabled")) return null;
		e.scrollIntoView({ block: "center" });
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)`).([]any)
	p.act("pointer",
		object{"type": "pointerMove", "x": centre[0], "y": centre[1]},
		object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0})
}

// The keys that WebDriver writes as characters.
const enter, escape = "\ue007", "\ue00c"

func (p page) typeAndEnter(text string) { p.press(text + enter) }

func (p page) press(keys string) {
	for _, key := range keys {
		p.act("key", object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
}

func (p page) act(device string, actions ...object) {
	must(p.send(performActions, object{"actions": []object{{"type": device, "id": device, "actions": actions}}}))
}

// dismiss expects an alert with a text, and closes it.
func (p page) dismiss(text string) {
	p.Helper()
	p.sees("#alert", text)
	p.press(escape)
	p.await("body", `return !document.querySelector("#alert").open || null`)
}
