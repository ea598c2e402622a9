// The phase of a challenge, and its clock. The big screen, the host's screen and the player's all draw from these.
import type { Challenge, Standing } from "./api.ts";
import { closingSoonSeconds, serverNow } from "./clock.ts";

/** A room is `cancelled` if it closed before its start, and `finished` if it is open with nothing left to play. */
export type Phase = "waiting" | "counting" | "racing" | "finished" | "closed" | "cancelled";

/** @param now the server's time */
export function phaseOf(challenge: Challenge, now: number = serverNow()): Phase {
  const { status, wait_for_start, waiting, starts_at, closes_at, standings } = challenge;
  const start = starts_at ? Date.parse(starts_at) : Infinity;
  if (status === "closed") return wait_for_start && start > Date.parse(closes_at) ? "cancelled" : "closed";
  if (waiting && start > now) return starts_at ? "counting" : "waiting";
  return standings.length > 0 && standings.every((row) => hasFinished(challenge, row)) ? "finished" : "racing";
}

export const hasStarted = (phase: Phase) => !["waiting", "counting", "cancelled"].includes(phase);

/** Whether anyone with the link can join. */
export const isJoinable = ({ status, locked }: Challenge) => status === "open" && !locked;

export const hasGameInPlay = ({ standings }: Challenge) => standings.some((row) => row.status === "in_progress");

/** Whether nobody can change the result. Until then it is only the result so far. */
export const isFinal = (challenge: Challenge) =>
  !isJoinable(challenge) && ["finished", "closed", "cancelled"].includes(phaseOf(challenge));

/** @param latest a player's latest round */
export const hasFinished = (challenge: Challenge, latest: Pick<Standing, "status" | "round">) =>
  challenge.status === "closed" || (latest.status !== "in_progress" && latest.round === challenge.rounds);

/** The whole seconds until the start, while the room counts down. All devices count them alike. */
export const secondsToStart = ({ starts_at = "" }: Challenge) =>
  Math.max(1, Math.ceil((Date.parse(starts_at) - serverNow()) / 1000));

/**
 * The clock of a race: the one that most players of the earliest round in play share, or else the longest. So a
 * latecomer's does not take the place of the room's.
 *
 * @param now the server's time
 */
export function clockOf(challenge: Challenge, now = serverNow()): { label: string; seconds: number } | undefined {
  if (phaseOf(challenge, now) !== "racing") return undefined;
  const secondsTo = (time: string) => Math.max(0, Math.floor((Date.parse(time) - now) / 1000));
  const running = challenge.standings.filter((row) => row.status === "in_progress" && row.deadline);
  const round = Math.min(...running.map((row) => row.round));
  const deadline = mostCommonDeadline(running.filter((row) => row.round === round));
  if (deadline) {
    // A deadline is rounded up, but a limit of a minute should start at 1:00.
    const seconds = Math.min(secondsTo(deadline), challenge.time_limit_seconds ?? Infinity);
    const whose = round === 1 && beganLate(challenge, deadline) ? " for latecomers" : "";
    return { label: `Time left${whose}${challenge.rounds > 1 ? ` in round ${round}` : ""}`, seconds };
  }
  const seconds = secondsTo(challenge.closes_at);
  return seconds <= closingSoonSeconds ? { label: "Closes in", seconds } : undefined;
}

/** Of deadlines that are equally common, it returns the latest. */
function mostCommonDeadline(rows: Standing[]) {
  const deadlines = rows.flatMap((row) => row.deadline ?? []);
  const counts = new Map<string, number>();
  for (const deadline of deadlines) counts.set(deadline, (counts.get(deadline) ?? 0) + 1);
  const most = Math.max(...counts.values());
  const mostCommon = deadlines.filter((deadline) => counts.get(deadline) === most);
  return mostCommon.sort().at(-1); // the server's times sort as text
}

/** Whether a first round's clock began after the host's start. A room without a start has no latecomers. */
function beganLate({ starts_at = "", time_limit_seconds = 0 }: Challenge, deadline: string) {
  // After a start at once, the room's own clock runs from the next whole second.
  return Date.parse(deadline) > Date.parse(starts_at) + 1000 * (time_limit_seconds + 1);
}
