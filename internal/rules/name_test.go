package rules_test

import (
	"strings"
	"testing"

	"codebreaker/internal/rules"
)

func TestNamesAreShownTidy(t *testing.T) {
	for typed, want := range map[string]rules.Name{
		"  Ada \t\n Lovelace\u00a0":      "Ada Lovelace",
		"A\x00d\x1ba \u202e \u2066L":     "Ada L",
		"👩\u200d🚀":                       "👩\u200d🚀",
		"<b>Ada</b>":                     "<b>Ada</b>",
		strings.Repeat("é", 32) + "   ":  rules.Name(strings.Repeat("é", 32)),
		strings.Repeat("é", 33):          "",
		"":                               "",
		" \u202e ":                       "",
		"...":                            "",
		"\u115f\u1160\u2800\u3164\uffa0": "",
		"\u3164Ada\u2800\uffa0L\u1160":   "Ada L",
		"\u034f":                         "",
		"7":                              "7",
		"\U0001fae9":                     "\U0001fae9", // from Unicode 16
		"\U0001fc00":                     "\U0001fc00", // kept for an emoji to come
		"\U00050000":                     "",           // unassigned, but no emoji
		"\U000e0fff":                     "",
		"\u200b":                         "",
	} {
		if got, err := rules.ParseName(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("%q is %q, %v; want %q", typed, got, err, want)
		}
	}
}

func TestNamesThatCountAsOne(t *testing.T) {
	groups := [][]rules.Name{
		{"Ada", "ada", "ＡＤＡ", "A\u200bda", "Ada \u200b", "Ada\u034f", "A\u17b4da", "Ada\u2065", "Ada\U000e0fff", "Ada\u180b"},
		{"\u0410da"}, // Cyrillic
		{"Zoë", "ZOE\u0308", "Zoe\u034f\u0308"},
		{"Zoe"},
		{"Strauß", "STRAUSS"},
		{"❤", "❤\ufe0f"},
	}
	folded := map[string]bool{}
	for _, group := range groups {
		folded[group[0].Folded()] = true
		for _, name := range group {
			if name.Folded() != group[0].Folded() {
				t.Errorf("%q is not %q", name, group[0])
			}
		}
	}
	if len(folded) != len(groups) {
		t.Errorf("different names fold alike: %v", folded)
	}
}
