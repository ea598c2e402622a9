// Each screen's queue of requests, which outlasts a reload of the tab.
import type { QueuedRequest } from "./conversation.ts";
import { load, save } from "./storage.ts";

const name = "queues.v1";

const all = () => load<Record<string, QueuedRequest[]>>(name, "sessionStorage");

export const recall = (screen: string) => (all()[screen] ?? []).map(withProof);

/** A stored request may have no proof. Those that are sent again are all answered by a game or a guess's result. */
function withProof(queued: QueuedRequest): QueuedRequest {
  return { ...queued, request: { ...queued.request, proof: queued.request.proof ?? "remaining_guesses" } };
}

export function remember(screen: string, queue: QueuedRequest[]) {
  if (queue.length + recall(screen).length === 0) return;
  save(name, { ...all(), [screen]: queue.length > 0 ? queue : undefined }, "sessionStorage");
}

/** Whether closing the tab would lose a guess, on this screen or on one that the player has left. */
export const hasWaitingGuess = () => Object.values(all()).some((queue) => queue?.some(({ guess }) => guess));
