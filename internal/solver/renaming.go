package solver

import (
	"strings"

	"codebreaker/internal/rules"
)

// equivalent reports whether some renaming of places and digits turns one guess into
// another, and leaves every earlier guess as it was. The two are then just as good.
// Unlike a symmetry, a renaming may move any number of places and digits at once.
func equivalent(a, b rules.Code, clues []rules.Clue) bool {
	r := renaming{from: []rules.Code{a}, to: []rules.Code{b}}
	for _, clue := range clues {
		r.from, r.to = append(r.from, clue.Guess), append(r.to, clue.Guess)
	}
	return r.completes(0)
}

// renaming is a partial renaming of digits and places. It must turn each code of from into the matching code of to.
type renaming struct {
	from, to   []rules.Code
	placeTaken [rules.MaxLength]bool // which places of the "to" codes are matched already
	newName    [numerals]byte        // what each digit of the "from" codes is renamed to, or 0 if not yet
	oldName    [numerals]byte        // the reverse of newName
}

// completes reports whether the places from this one on can be mapped too.
func (r renaming) completes(place int) bool {
	length := len(r.from[0])
	if place == length {
		return true
	}
	for target := range length {
		if next := r; next.move(place, target) && next.completes(place+1) {
			return true
		}
	}
	return false
}

// move maps a place to a target, unless that goes against what is mapped already.
func (r *renaming) move(place, target int) bool {
	if r.placeTaken[target] {
		return false
	}
	r.placeTaken[target] = true
	for i := range r.from {
		old, renamed := r.from[i][place], r.to[i][target]
		newName, oldName := &r.newName[old-'0'], &r.oldName[renamed-'0']
		if *newName == 0 && *oldName == 0 {
			*newName, *oldName = renamed, old
		}
		// Comparing the counts ends a hopeless try at once, and not at its last place.
		if *newName != renamed || count(r.from[i], old) != count(r.to[i], renamed) {
			return false
		}
	}
	return true
}

func count(c rules.Code, digit byte) int { return strings.Count(string(c), string(digit)) }
