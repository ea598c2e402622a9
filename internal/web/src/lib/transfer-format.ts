// What a transfer may hold. It may come from anyone, so every field is checked.
import { classic } from "./settings.ts";

type Check = (value: unknown) => boolean;

function text(pattern: RegExp): Check {
  return (value) => typeof value === "string" && pattern.test(value);
}

function optional(check: Check): Check {
  return (value) => value === undefined || check(value);
}

const isObject = (value: unknown): value is Record<string, unknown> => value?.constructor === Object;

/** An object with these fields and no others. */
function shape(fields: Record<string, Check>): Check {
  return (value) => {
    if (!isObject(value)) return false;
    const hasNoOthers = Object.keys(value).every((name) => Object.hasOwn(fields, name));
    return hasNoOthers && Object.entries(fields).every(([name, check]) => check(value[name]));
  };
}

function mapOf(isKey: Check, isValue: Check): Check {
  return (value) => isObject(value) && Object.entries(value).every(([key, item]) => isKey(key) && isValue(item));
}

function listOf(isItem: Check): Check {
  return (value) => Array.isArray(value) && value.every(isItem);
}

const isCount = (value: unknown) => Number.isSafeInteger(value) && Number(value) >= 0;
const isTime = (value: unknown) => text(/^\d{4}-\d\d-\d\d/)(value) && Number.isFinite(Date.parse(String(value)));
const isDate = text(/^\d{4}-\d\d-\d\d$/);
const isId = text(/^[\da-f-]{36}$/);
const maybeFlag = optional((value) => typeof value === "boolean");
const maybeText = optional(text(/^/));

const seatFields = {
  player: maybeText,
  game: optional(shape({ id: isId, round: isCount })),
  result: maybeText,
  removed: maybeFlag,
};

/** The collections of a transfer, each with the check for all of its records. */
export const collections = {
  results: mapOf(text(/^[\da-f-]{8,10}$/), (value) => isCount(value) && Number(value) <= classic.max_guesses),
  sums: mapOf(
    isId,
    shape({
      lost: isCount,
      wins: mapOf(text(/^\d{1,5}$/), isCount),
      won: isCount,
      guesses: isCount,
    }),
  ),
  days: mapOf(
    isDate,
    shape({
      status: text(/^(in_progress|won|lost)$/),
      guesses: (value) =>
        Array.isArray(value) && value.length <= classic.max_guesses && value.every(text(/^\d{4}[pv]{0,4}$/)),
      end_reason: maybeText,
      code: optional(text(/^\d{4}$/)),
      hard_mode: maybeFlag,
      id: optional((value) => value === "" || isId(value)), // a link may have an empty one
      expires_at: optional(isTime),
      begunOn: optional(isDate), // a link may have these two, which mean nothing
      endedOn: optional(isDate),
    }),
  ),
  challenges: mapOf(
    isId,
    shape({
      created_at: isTime,
      expires_at: isTime,
      rounds: isCount,
      request_id: isId,
      rules: maybeText,
      closed: maybeFlag,
      made: maybeFlag,
      knowsCode: maybeFlag,
      key: optional(text(/^\w+$/)),
      seats: optional(listOf(shape({ ...seatFields, player: text(/^/) }))),
      ...seatFields, // a link may have one seat in place of the list
    }),
  ),
};

export const isProgress = shape({
  version: (value) => value === 1,
  stats: shape({ results: collections.results, sums: collections.sums }),
  days: collections.days,
  challenges: collections.challenges,
});
