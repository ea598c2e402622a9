// Each screen's queue of requests, which outlasts a reload of the tab.
/** @import {QueuedRequest} from "./conversation.js" */
import { load, save } from "./storage.js";

const name = "queues.v1";

/** @returns {Record<string, QueuedRequest[]>} */
const all = () => load(name, "sessionStorage");

/** @param {string} screen */
export const recall = (screen) => all()[screen] ?? [];

/**
 * @param {string} screen
 * @param {QueuedRequest[]} queue
 */
export function remember(screen, queue) {
  if (queue.length + recall(screen).length === 0) return;
  save(name, { ...all(), [screen]: queue.length > 0 ? queue : undefined }, "sessionStorage");
}

/** Whether closing the tab would lose a guess, on this screen or on one that the player has left. */
export const hasWaitingGuess = () => Object.values(all()).some((queue) => queue.some(({ guess }) => guess));
