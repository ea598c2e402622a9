package server

import (
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"codebreaker/internal/store"
	"codebreaker/internal/store/filestore"
)

// newStore returns a file store below TestOnAFile, and otherwise one in memory.
func newStore(t *testing.T) store.Store {
	if !strings.HasPrefix(t.Name(), "TestOnAFile/") {
		return store.NewMemory(t.Context(), time.Hour, 1<<30)
	}
	games := must(filestore.Open(filestore.Config{Path: filepath.Join(t.TempDir(), "games.db"), Budget: 1 << 30}))
	t.Cleanup(func() { games.Close() })
	return games
}

// TestOnAFile runs the tests that depend on the store once more.
func TestOnAFile(t *testing.T) {
	for _, test := range []func(*testing.T){
		TestWholeGame, TestRightGuessOnTheLastTurnWins, TestLeadingZeroSurvives, TestLostGameStaysLost, TestRefusedGuessCostsNoTurn,
		TestResignAndDelete, TestIDs, TestTurnsAndTheOrderOfRefusals, TestSameTurnTwiceAtOnce, TestThirtyGuessesAtOnce,
		TestSecretsStayOnTheServer, TestLongHistoryComesWhole, TestHealthAndSpec, TestMetricsCountNoRepeat,
		TestPlainGameHasNoTerms, TestDailyCodeFollowsDateBoardAndStore, TestTimeLimit, TestGameWithoutHints, TestRequestID,
		TestWholeChallenge, TestRefusalsOfAChallenge, TestAllStartTogether, TestCloseEndsEveryGameInPlay, TestClassList, TestRemoval,
		TestRowSaysWhyAndWhenARoundEnds, TestHardMode, TestRefusalsOfAHost, TestGameThatTheStoreLostIsMissing,
	} {
		t.Run(path.Ext(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name())[1:], test)
	}
}
