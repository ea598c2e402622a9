// What a transfer may hold. It may come from anyone, so every field is checked.
import { classic } from "./settings.ts";

export type Check = (value: any) => boolean;

const text =
  (pattern: RegExp): Check =>
  (value) =>
    typeof value === "string" && pattern.test(value);

const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);

const isObject: Check = (value) => value?.constructor === Object;

/** An object with these fields and no others. */
const shape =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isObject(value) &&
    Object.keys({ ...fields, ...value }).every((name) => Object.hasOwn(fields, name) && fields[name](value[name]));

const mapOf =
  (isKey: Check, isValue: Check): Check =>
  (value) =>
    isObject(value) && Object.entries(value).every(([key, item]) => isKey(key) && isValue(item));

const isCount: Check = (value) => Number.isSafeInteger(value) && value >= 0;

const isTime: Check = (value) => text(/^\d{4}-\d\d-\d\d/)(value) && Number.isFinite(Date.parse(value));

const isDate = text(/^\d{4}-\d\d-\d\d$/);
const isId = text(/^[\da-f-]{36}$/);
const maybeFlag = optional((value) => typeof value === "boolean");
const maybeText = optional(text(/^/));

/** The collections of a transfer, each with the check for all of its records. */
export const collections = {
  results: mapOf(text(/^[\da-f-]{8,10}$/), (value) => isCount(value) && value <= classic.max_guesses),
  sums: mapOf(isId, shape({ lost: isCount, wins: mapOf(text(/^\d{1,5}$/), isCount), won: isCount, guesses: isCount })),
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
      result: maybeText,
      made: maybeFlag,
      key: optional(text(/^\w+$/)),
      player: maybeText,
      game: optional(shape({ id: isId, round: isCount })),
      removed: maybeFlag,
    }),
  ),
};

export const isProgress = shape({
  version: (value) => value === 1,
  stats: shape({ results: collections.results, sums: collections.sums }),
  days: collections.days,
  challenges: collections.challenges,
});
