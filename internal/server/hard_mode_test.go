package server

import "testing"

func TestHardMode(t *testing.T) {
	c := start(t)
	challenge := c.newChallenge(`{"code":"1234","hard_mode":true,"allow_hints":true}`)
	c.get(challenge).is(200, `{"hard_mode":true}`)
	for _, game := range []string{c.newGame(`{"code":"1234","hard_mode":true}`), c.join(challenge, `"player":"Ada"`)} {
		c.guess(game, "1122").is(201, `{"keys":"pv"}`)
		c.guess(game, "1356").is(409, `{"reason":"guess_ignores_clue", "turn":1}`).says("would have earned p, not pv")
		c.guess(game, "1122").refuses(409, "guess_ignores_clue")
		c.post(game+"/guesses", `{"guess":"1122","turn":1}`).is(201, `{"turn":1, "keys":"pv"}`)
		c.post(game+"/guesses", `{"guess":"1356","turn":1}`).refuses(409, "turn_conflict")
		c.get(game).is(200, `{"hard_mode":true, "remaining_guesses":9}`)
	}
	c.get(c.newGame(`{"hard_mode":false}`)).is(200, `{"hard_mode":null}`)
	c.get(c.newChallenge("")).is(200, `{"hard_mode":null}`)
}

func TestHardModeHintsCanBeTheCode(t *testing.T) {
	c := start(t)
	for mode, possible := range map[string]string{`"hard_mode":true`: `{"possible":true}`, `"hard_mode":false`: `{"possible":false}`} {
		c.get(c.newGame(`{"code":"4312",`+mode+`}`, "1224")+"/hint").is(200, possible)
		c.post("/hints", `{"guesses":[{"guess":"1224","keys":"vvv"},{"guess":"1224","keys":"vvv"}],`+mode+`}`).is(200, possible)
	}
}

func TestDailyCodeIsTheSameInBothModes(t *testing.T) {
	c := start(t)
	const daily = `"daily":"2026-01-01","length":10,` + requestID
	ordinary, hard := c.newGame(`{`+daily+`}`), c.newGame(`{"hard_mode":true,`+daily+`}`)
	if ordinary == hard || c.codeOf(ordinary) != c.codeOf(hard) {
		t.Error("the two modes have one game, or two codes")
	}
}
