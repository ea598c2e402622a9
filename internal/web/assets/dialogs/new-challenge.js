// The dialog in which the player makes a challenge, and finds their earlier ones.
/** @import {Rules} from "../lib/api.js" */
/** @import {Entry} from "../lib/my-challenges.js" */
/** @import {Visit} from "../lib/visit.js" */
import * as address from "../lib/address.js";
import * as api from "../lib/api.js";
import * as myChallenges from "../lib/my-challenges.js";
import { ApiError, FieldError, errorIn, numberIn } from "../lib/problems.js";
import * as settings from "../lib/settings.js";
import * as standingsText from "../lib/standings-text.js";
import { cached } from "../lib/storage.js";
import { asciiDigits, wholeNumber } from "../lib/typing.js";
import * as words from "../lib/words.js";
import {
  byId,
  elementOfType,
  input,
  make,
  onUse,
  setItems,
  setText,
  show,
  showLink,
  showText,
  whenChanged,
} from "../parts/dom.js";
import { openDialog } from "../parts/modal.js";
import * as share from "../parts/share.js";

/**
 * `made` is the id of the challenge, once there is one. `current` has the earlier challenges that have been read.
 *
 * @typedef {{ rules: Rules; made?: string; current: Map<string, api.Challenge> }} State
 */

/** Only so many of the latest are read, since each takes a request. */
const mostRead = 10;

const ownChallenges = cached(() =>
  Object.entries(myChallenges.all())
    .filter(([, entry]) => entry.made || entry.key || entry.game)
    .sort(([, a], [, b]) => Date.parse(b.created_at) - Date.parse(a.created_at)),
);

/** @param {State} state */
function render({ rules, made, current }) {
  const link = made ? address.linkTo(address.ofChallenge(made)) : "";
  setItems("new-rules", words.rulesOf(rules));
  show("challenge-form", !made);
  show("challenge-made", made);
  whenChanged(byId("link"), [link], () => (elementOfType("link", HTMLTextAreaElement).value = link));
  showText("link-note", link && address.isLocal(link) ? words.onlyThisMachine : "");
  showLink("open-link", made && address.ofChallenge(made));
  showLink("open-host", made && address.ofHost(made));

  const mine = ownChallenges();
  show("mine", mine.length);
  // The links stay while their texts change, so that no click is lost.
  const list = byId("mine-list");
  const ids = mine.map(([id]) => id);
  whenChanged(list, ids, () => list.replaceChildren(...ids.map(emptyItem)));
  list.querySelectorAll("a").forEach((link, i) => {
    const [id, entry] = mine[i];
    whenChanged(link, [entry, current.get(id)], () => fill(link, id, entry, current.get(id)));
  });
}

const emptyItem = () => make("li", make("a", make("b"), make("small"), make("small"), make("small")));

/**
 * @param {HTMLAnchorElement} link
 * @param {string} id
 * @param {Entry} entry
 * @param {api.Challenge} [challenge] as it stands now
 */
function fill(link, id, { created_at, rounds, rules, result: stored = "", made, key, game, player }, challenge) {
  const row = challenge && game && standingsText.rowOf(challenge, player);
  const result = row ? standingsText.result(challenge, row) : standingsText.withoutRank(stored);
  const texts = [
    words.moment(created_at),
    rules ?? words.count(rounds, "round", "rounds"),
    words.line((made || key) && "made by you", game && `joined as ${words.verbatim(player ?? "")}`, result),
    challenge && (made || key) ? standingsText.players(challenge) : "",
  ];
  texts.forEach((text, i) => setText(link.children[i], text));
  link.href = key && !game ? address.ofHost(id) : address.ofChallenge(id);
}

/**
 * The rules that the form and the confirmed options add up to, as far as the form can be read.
 *
 * @returns {Rules}
 */
function rulesInForm() {
  const board = settings.saved();
  return {
    ...board,
    length: asciiDigits(input("own-code").value).replace(/\D/g, "").length || board.length, // a code brings its own
    rounds: wholeNumber(input("rounds").value) || 1,
    time_limit_seconds: wholeNumber(input("round-limit").value) || undefined,
    same_codes: true,
    allow_hints: false,
  };
}

/**
 * Turns the form into a request. It throws a FieldError for a bad number.
 *
 * @param {Rules} rules
 * @param {string} request_id
 */
function requestOf(rules, request_id) {
  const code = input("own-code").value.trim() || undefined;
  return api.hostChallenge({
    ...rules,
    rounds: numberIn(input("rounds")),
    time_limit_seconds: numberIn(input("round-limit")),
    code,
    length: code ? undefined : rules.length,
    wait_for_start: input("wait").checked,
    request_id,
  });
}

/**
 * @param {api.Problem} problem
 * @param {Rules} rules
 */
function errorOf(problem, rules) {
  if (problem.field !== "code") return errorIn(elementOfType("challenge-form", HTMLFormElement), problem);
  const text =
    rules.rounds > 1
      ? "Your own code needs one round. Leave it out for random codes."
      : `Use up to 10 digits from ${words.digits(rules.alphabet)}${rules.allow_repeats ? "" : ", all different"}.`;
  return new FieldError(input("own-code"), text);
}

/** @param {Visit} visit */
export function open(visit) {
  const { closed } = openDialog("new-challenge", visit.signal);
  input("round-limit").value = String(settings.saved().time_limit_seconds ?? "");
  /** @type {State} */
  const state = { rules: rulesInForm(), current: new Map() };
  const requestId = api.newRequestId(); // the same for each try, so that a lost reply makes no second challenge

  const submit = async () => {
    const challenge = await visit
      .request("Making the challenge…", requestOf(state.rules, requestId), { signal: closed })
      .catch((error) => {
        throw error instanceof ApiError ? errorOf(error.problem, state.rules) : error;
      });
    myChallenges.rememberChallenge(challenge, { made: true, key: challenge.host_key });
    state.made = challenge.id;
    if (challenge.waiting) return visit.go(address.ofHost(challenge.id));
    visit.render();
    byId("send-link").querySelector("button")?.focus();
  };

  visit.onRender(() => render(state), closed);
  byId("challenge-form").addEventListener("input", () => {
    state.rules = rulesInForm();
    visit.render();
  });
  onUse("challenge-form", () => visit.run("challenge-form", submit));
  share.addButtons("send-link", "link", () => elementOfType("link", HTMLTextAreaElement).value);
  for (const [id] of ownChallenges().slice(0, mostRead)) {
    // Without an answer, the list just shows less.
    api.send(api.getChallenge(id), closed).then(({ content }) => content && state.current.set(id, content));
  }
}
