// Plays the page's conversation against a real server, through a bad network. e2e/browser starts the server and runs
// this. To repeat one run: CODEBREAKER_URL=http://localhost:8080 tsx --test-name-pattern '^seed 7$' <this file>
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { Game } from "../src/lib/api.ts";
import type { Conversation } from "../src/lib/conversation.ts";
import { direct } from "./network.ts";
import { Story } from "./story.ts";
import type { Entered, Tab } from "./tab.ts";

const seeds = 100;

/** After these, the player was not told that the guess had failed, or can no longer see the game. */
const reasonsThatPromiseNothing = ["left", "player_removed"];

function checkGuesses(story: Story, tab: Tab) {
  const turnsOf = ({ gameId, digits }: Entered) => {
    const played = story.network.carriedOut.filter(
      ({ path, content }) => path === `games/${gameId}/guesses` && content.guess === digits,
    );
    return [...new Set(played.map(({ content }) => content.turn ?? 0))];
  };
  const latestTurn = new Map<string, number>();
  for (const guess of tab.entered) {
    const turns = turnsOf(guess);
    const reason = tab.told.get(`${guess.gameId} ${guess.digits}`) ?? "";
    if (reasonsThatPromiseNothing.includes(reason)) continue;
    assert.equal(turns.length, reason ? 0 : 1, `${guess.digits} has the turns [${turns}], and the refusal ${reason}`);
    assert.ok(reason !== "turn_conflict" || story.hasTwoTabs, "another tab is blamed, but there is none");
    if (reason) continue;
    assert.ok(turns[0] > (latestTurn.get(guess.gameId) ?? 0), `${guess.digits} was played out of order`);
    latestTurn.set(guess.gameId, turns[0]);
  }
}

async function checkState(story: Story, { queue, outage, game, stop, challenge }: Conversation) {
  assert.deepEqual([queue, outage?.problem], [[], undefined], "the page still waits, or shows an error");
  if (story.isChallenge) assert.deepEqual(challenge, await direct("GET", `challenges/${story.challenge.id}`));
  const row = challenge?.standings.find(({ player }) => player === "Ada");
  if (stop) return assert.ok(story.removed.has(stop.gameId), `stopped for ${stop.reason}`);
  if (!game) return assert.equal(challenge?.status, "closed", "there is no game");
  // If a resent join has taken the name again, the new row may look like the old game's, which is then not read again.
  if (story.removed.has(game.id)) return assert.ok(row && game.status !== "in_progress", "the removal is not shown");

  const essentials = ({ status, end_reason, code, guesses }: Game) => ({ status, end_reason, code, guesses });
  assert.deepEqual(essentials(game), essentials(await direct<Game>("GET", `games/${game.id}`)));
  assert.equal(game.challenge?.round, row?.round);
}

async function checkHost({ changes, challenge: { id } }: Story, host: Tab) {
  const { queue, challenge } = host.conversation;
  assert.deepEqual([host.violations, queue, challenge], [[], [], await direct("GET", `challenges/${id}`)]);
  const { status, waiting, next_challenge } = challenge!;
  assert.deepEqual([status, next_challenge], [changes.status ?? "open", changes.next_challenge], "a change is lost");
  assert.ok(!waiting || status === "closed", "the start is lost");
}

// Runs with a time limit sleep in real time, so many go side by side.
describe("the page plays through a bad connection", { concurrency: 25 }, () => {
  for (let seed = 1; seed <= seeds; seed++) {
    it(`seed ${seed}`, async (t) => {
      const story = new Story(seed);
      t.after(() => [...story.tabs, story.host].forEach((tab) => tab?.close()));
      await story.play();
      if (story.host) await checkHost(story, story.host);
      for (const tab of story.tabs) {
        assert.deepEqual(tab.violations, []);
        checkGuesses(story, tab);
        await checkState(story, tab.conversation);
      }
    });
  }
});
