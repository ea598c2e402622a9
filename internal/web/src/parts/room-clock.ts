// The time that a room has left, on the big screen and the host's.
import type { Challenge } from "../lib/api.ts";
import { clockOf } from "../lib/room.ts";
import * as words from "../lib/words.ts";
import { urgentSeconds } from "./board.ts";
import { byId, setText, show } from "./dom.ts";

export function draw(challenge?: Challenge) {
  const clock = challenge && clockOf(challenge);
  show("room-clock", clock);
  if (!clock) return;
  setText("room-clock-label", clock.label);
  setText("room-time", words.onAClock(clock.seconds));
  byId("room-clock").classList.toggle("urgent", clock.seconds <= urgentSeconds);
}
