// What a player and a host do in one run of the simulation. All of it follows from a seed.
import { setTimeout as reallySleep } from "node:timers/promises";
import type { Challenge, Changes, Game, GameSummary, Settings } from "../src/lib/api.ts";
import { Network, VirtualClock, direct, seededRandom } from "./network.ts";
import { Tab } from "./tab.ts";

const steps = 40;
const calmMs = 45_000; // more than the longest timeout and pause
const timeLimitSeconds = 2;

export class Story {
  readonly random: () => number;
  readonly clock = new VirtualClock();
  readonly network: Network;
  readonly isChallenge: boolean;
  readonly hasTwoTabs: boolean;
  readonly settings: Settings;
  /** The challenge's id and its host's key, once it is open. */
  challenge = { id: "", key: "" };
  /** The player's tabs. In a challenge, `host` is one more. */
  tabs: Tab[] = [];
  host?: Tab;
  /** All that the host has asked for. */
  changes: Changes = {};
  /** The ids of the games whose player the host has removed. */
  removed = new Set<string>();
  /** Whether a game can have moved on in a way that its tab is only shown when it is looked at. */
  #movedElsewhere = false;
  #guesses = 0;
  #won = new Set<string>();

  constructor(seed: number) {
    this.random = seededRandom(seed);
    this.network = new Network(this.clock, this.random);
    this.isChallenge = seed % 3 > 0;
    this.hasTwoTabs = this.#chance(0.3);
    // No guess wins by luck on this board, so the server's random codes change nothing.
    this.settings = {
      length: 9,
      alphabet: "0123456789",
      allow_repeats: true,
      max_guesses: 5,
      hard_mode: this.#chance(0.1),
      time_limit_seconds: seed % 7 === 0 ? timeLimitSeconds : undefined,
    };
  }

  async play() {
    if (this.isChallenge) {
      const room = { ...this.settings, rounds: 3, same_codes: true, hosted: true, wait_for_start: this.#chance(0.4) };
      const { id, host_key = "" } = await direct<Challenge>("POST", "challenges", room);
      this.challenge = { id, key: host_key };
      this.host = new Tab(this.network, this.challenge.id);
      this.host.isHidden = true; // it sends changes, but its polls would only slow the run down
    }
    const first = this.#openTab();
    if (this.isChallenge) first.conversation.join({ player: "Ada", request_id: crypto.randomUUID() });
    else first.conversation.create(this.#soloSettings());

    for (let step = 0; step < steps; step++) {
      const { game } = first.conversation;
      if (this.hasTwoTabs && this.tabs.length === 1 && game) this.#openTab(game.id);
      await this.#actAsPlayer(this.tabs[Math.floor(this.random() * this.tabs.length)]);
      if (this.isChallenge) await this.#actAsHost();
      if (step === steps / 2) await this.#letTimeRunOut();
      await this.clock.advance(this.random() * 2000);
    }
    await this.#calmDown();
  }

  async #calmDown() {
    if (this.isChallenge) this.#change({ start_in_seconds: 0 });
    this.network.isCalm = true;
    for (const tab of this.tabs) if (tab.isHidden) tab.lookAt();
    if (!this.isChallenge && this.settings.time_limit_seconds) this.tabs[0].conversation.create(this.#soloSettings());
    await this.clock.advance(calmMs);
    await this.#letTimeRunOut();
    if (!this.isChallenge && (this.hasTwoTabs || this.#movedElsewhere)) this.tabs.forEach((tab) => tab.lookAt());
    this.host?.lookAt();
    await this.clock.advance(6000);
  }

  async #letTimeRunOut() {
    if (this.settings.time_limit_seconds) await reallySleep(1000 * (timeLimitSeconds + 1.1)); // it is rounded up
  }

  #chance(probability: number) {
    return this.random() < probability;
  }

  #openTab(gameId?: string) {
    const tab = new Tab(this.network, this.challenge.id, gameId);
    this.tabs.push(tab);
    return tab;
  }

  #soloSettings() {
    return { ...this.settings, code: "987654321" };
  }

  async #actAsPlayer(tab: Tab) {
    const { game, queue } = tab.conversation;
    const dice = this.random();
    if (tab.isHidden) {
      if (dice < 0.4) tab.lookAt();
    } else if (dice < 0.06) {
      tab.isHidden = true;
    } else if (dice < 0.14) {
      this.#movedElsewhere ||= queue.some((queued) => queued.kind === "resign"); // it may still be on its way
      tab.reload();
    } else if (!this.isChallenge && (dice < 0.18 || (game && game.status !== "in_progress"))) {
      const isRefused = this.#chance(0.3) && game; // without a game, the solo screen would start a classic one
      tab.conversation.create({ ...this.#soloSettings(), ...(isRefused && { length: 11 }) });
    } else if (game && game.status !== "in_progress") {
      if (game.challenge!.round < 3 && dice < 0.6) tab.nextRound();
    } else if (dice < 0.22) {
      tab.conversation.resign();
    } else if (dice < 0.3 && game && !this.#won.has(game.id)) {
      this.#won.add(game.id);
      tab.guess((await this.#codeOf(game)) ?? this.#newGuess());
    } else {
      tab.guess(dice < 0.36 ? `${this.#newGuess()}0` : this.#newGuess()); // one that is too long is refused
    }
  }

  #newGuess() {
    return String(++this.#guesses).padStart(this.settings.length, "0");
  }

  /** In a challenge, a spare player learns it by giving up. That fails before the start and after the close. */
  async #codeOf(game: Game) {
    if (!this.isChallenge) return this.#soloSettings().code;
    let spare = await direct<Game>("POST", `challenges/${this.challenge.id}/games`, {
      player: `Spare ${this.#won.size}`,
    });
    for (let round = 1; round < game.challenge!.round; round++) {
      await direct("POST", `games/${spare.id}/resign`);
      spare = await direct<Game>("POST", `games/${spare.id}/next`);
    }
    return (await direct<Game>("POST", `games/${spare.id}/resign`)).code;
  }

  async #actAsHost() {
    const dice = this.random();
    if (dice < 0.006) this.#change({ status: "closed" });
    else if (dice < 0.012) await this.#remove();
    else if (dice < 0.15) this.#change({ start_in_seconds: 0 });
    else if (dice < 0.2) this.#change({ next_challenge: this.challenge.id });
  }

  #change(changes: Changes) {
    Object.assign(this.changes, changes);
    this.host?.conversation.change(this.challenge.key, changes);
  }

  async #remove() {
    const { id, key } = this.challenge;
    const path = `challenges/${id}/games?player=Ada`;
    const { games = [] } = await direct<{ games?: GameSummary[] }>("GET", path, undefined, key);
    for (const game of games) this.removed.add(game.id);
    await direct("DELETE", path, undefined, key);
  }
}
