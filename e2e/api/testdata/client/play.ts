// Plays a game and a challenge, and hosts one, through a client that knows the API only from its spec.
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

// These must name every known value, or they do not compile.
const brokenRules: Record<Schemas["KnownRule"], string> = {
  length: "wrong length",
  alphabet: "no such colour",
  repeat: "a colour twice",
};
const endings: Record<Schemas["KnownEndReason"], string> = {
  solved: "solved",
  out_of_guesses: "out of guesses",
  resigned: "gave up",
  timed_out: "out of time",
  missing: "lost by the server",
};

/** Returns a line for each step. */
export async function play(baseUrl: string): Promise<string[]> {
  const client = createClient<paths>({ baseUrl });
  const { data: game, error } = await client.POST("/games", { body: { code: "1234", hard_mode: true } });
  if (!game) throw new Error(error.detail);
  const params = { path: { id: game.id } };

  const lines: string[] = [];
  for (const guess of ["2536", "12", "1111", "1234"]) {
    const reply = await client.POST("/games/{id}/guesses", { params, body: { guess } });
    lines.push(reply.data ? describe(reply.data) : explain(reply.error));
  }
  const { data: ended } = await client.GET("/games/{id}", { params });
  return [...lines, `${ended?.status} ${ended?.code} in ${ended?.guesses.length}`];
}

/** Plays a challenge, and returns a line for each player. */
export async function race(baseUrl: string): Promise<string[]> {
  const client = createClient<paths>({ baseUrl });
  const challenge = need(await client.POST("/challenges", { body: { rounds: 2, same_codes: true } }));
  const join = async (player: string) =>
    need(
      await client.POST("/challenges/{id}/games", {
        ...at(challenge),
        body: { player, request_id: crypto.randomUUID() },
      }),
    );

  const [ada, bo] = [await join("Ada"), await join("Bo")];
  const { code = "" } = need(await client.POST("/games/{id}/resign", at(ada)));
  await client.POST("/games/{id}/guesses", { ...at(bo), body: { guess: code } });
  await client.POST("/games/{id}/next", at(bo));
  const { standings } = need(await client.GET("/challenges/{id}", at(challenge)));
  return standings.map((row) => `${row.rank} ${row.player} ${row.score} in round ${row.round}`);
}

/** Hosts a challenge, and returns a line for each step. */
export async function host(baseUrl: string): Promise<string[]> {
  const guest = createClient<paths>({ baseUrl });
  const challenge = need(
    await guest.POST("/challenges", { body: { hosted: true, wait_for_start: true, locked: true } }),
  );
  const client = createClient<paths>({ baseUrl, headers: { "Host-Key": challenge.host_key } });
  const ada = { params: { path: { id: challenge.id }, query: { player: "Ada" } } };

  const { error } = await guest.POST("/challenges/{id}/games", { ...at(challenge), body: { player: "Ada" } });
  const game = need(await client.POST("/challenges/{id}/games", { ...at(challenge), body: { player: "Ada" } }));
  await client.PATCH("/challenges/{id}", { ...at(challenge), body: { start_in_seconds: 0, status: "closed" } });
  const { games } = need(await client.GET("/challenges/{id}/games", ada));
  const { response } = await client.DELETE("/challenges/{id}/games", ada);
  return [
    `${error?.reason}`,
    `waiting ${game.challenge?.waiting}`,
    endings[games[0].end_reason as Schemas["KnownEndReason"]],
    `removed ${response.status}`,
  ];
}

function at({ id }: { id: string }) {
  return { params: { path: { id } } };
}

function need<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (!data) throw new Error(error?.detail);
  return data;
}

function describe(result: Schemas["GuessResult"]): string {
  return `${result.guess} ${result.keys} ${result.remaining_guesses}`;
}

function explain(problem: Schemas["Problem"]): string {
  switch (problem.reason as Schemas["KnownReason"]) {
    case "invalid_field":
      return brokenRules[problem.rule as Schemas["KnownRule"]];
    case "guess_ignores_clue":
      return `turn ${problem.turn} would earn "${problem.would_earn}"`;
    default: // also a value that a later release has added
      return problem.detail;
  }
}

// @ts-expect-error The generated types must refuse a guess that is a number.
export const wrong: Schemas["NewGuess"] = { guess: 1234 };
