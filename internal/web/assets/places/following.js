// Keeps a challenge up to date, for every place that shows one.
/** @import {Challenge} from "../lib/api.js" */
/** @import {Visit} from "../lib/visit.js" */
import * as api from "../lib/api.js";
import { secondsUntil } from "../lib/clock.js";

/**
 * The part of a place's state that is about its challenge.
 *
 * @typedef {{ id: string; challenge?: Challenge; gone?: boolean }} Followed
 */

/** It is no whole second, so that the replies' Date headers together tell the time to a tenth of one. */
const pollMs = 1100;
const tickMs = 100;

/**
 * The whole seconds until the start, which all devices count alike; Infinity if it is not set, and 0 once it has come.
 *
 * @param {Challenge} [challenge]
 */
export function secondsToStart(challenge) {
  if (!challenge?.waiting) return 0;
  return challenge.starts_at ? Math.max(0, Math.ceil(secondsUntil(challenge.starts_at))) : Infinity;
}

export class Following {
  /** @type {string | undefined} */
  #etag;
  #asked = 0;
  #newestAnswered = 0;
  #underWay = 0;

  /**
   * @param {Visit} visit
   * @param {Followed} state
   * @param {(challenge: Challenge) => void} [onChange]
   */
  constructor(visit, state, onChange) {
    this.visit = visit;
    this.state = state;
    this.onChange = onChange;
    const poll = () => this.#underWay === 0 && !state.gone && this.read();
    visit.every(pollMs, poll);
    visit.onReturn(poll);
    visit.every(tickMs, () => state.challenge?.waiting && state.challenge.starts_at && visit.render());
  }

  /** Reads the challenge now. If that fails, it returns false, the page says so, and the next poll tries again. */
  async read() {
    const number = ++this.#asked;
    this.#underWay++;
    const answered = await this.visit.inBackground(async (ask) => {
      try {
        const { challenge, etag } = await ask(api.getChallenge(this.state.id, this.#etag));
        if (challenge && number > this.#newestAnswered) this.#keep(challenge, number, etag);
      } catch (error) {
        if (!api.failedWith(error, "challenge_not_found", "not_found")) throw error;
        Object.assign(this.state, { challenge: undefined, gone: true });
      }
    });
    this.#underWay--;
    return answered;
  }

  /**
   * Takes the reply to a host's change, which is newer than any read that is under way.
   *
   * @param {Challenge} challenge
   */
  accept(challenge) {
    this.#keep(challenge, ++this.#asked);
  }

  /**
   * @param {Challenge} challenge
   * @param {number} number
   * @param {string} [etag]
   */
  #keep(challenge, number, etag) {
    [this.state.challenge, this.#newestAnswered, this.#etag] = [challenge, number, etag];
    this.onChange?.(challenge);
  }
}
