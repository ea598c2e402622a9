// The time that a room has left, on the big screen and the host's.
/** @import {Challenge} from "../lib/api.js" */
import { clockOf } from "../lib/room.js";
import * as words from "../lib/words.js";
import { urgentSeconds } from "./board.js";
import { byId, setText, show } from "./dom.js";

/** @param {Challenge} [challenge] */
export function draw(challenge) {
  const clock = challenge && clockOf(challenge);
  show("room-clock", clock);
  if (!clock) return;
  setText("room-clock-label", clock.label);
  setText("room-time", words.onAClock(clock.seconds));
  byId("room-clock").classList.toggle("urgent", clock.seconds <= urgentSeconds);
}
