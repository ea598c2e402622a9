// The dialog in which the player makes a challenge, and finds their earlier ones.
import * as address from "../lib/address.ts";
import * as api from "../lib/api.ts";
import type { Challenge, Problem, Rules, Settings } from "../lib/api.ts";
import * as myChallenges from "../lib/my-challenges.ts";
import { ApiError, FieldError } from "../lib/problems.ts";
import * as settings from "../lib/settings.ts";
import { asciiDigits, wholeNumber } from "../lib/typing.ts";
import type { Visit } from "../lib/visit.ts";
import * as words from "../lib/words.ts";
import * as challengeList from "../parts/challenge-list.ts";
import { byId, elementOfType, input, onUse, setItems, show, showLink, showText, whenChanged } from "../parts/dom.ts";
import { errorIn, numberIn } from "../parts/forms.ts";
import { openDialog } from "../parts/modal.ts";
import * as options from "../parts/options.ts";
import * as share from "../parts/share.ts";

type State = { rules: Rules; made?: Challenge; knowsCode?: boolean };

const ownCode = () => input("own-code").value.trim();

const linkOf = ({ made }: State) => (made ? address.linkTo(address.ofChallenge(made.id)) : "");

function render(state: State) {
  const { rules, made, knowsCode } = state;
  const link = linkOf(state);
  setItems("new-rules", words.rulesOf(made ?? rules));
  show("challenge-form", !made);
  show("challenge-made", made);
  whenChanged(byId("link"), [link], () => (elementOfType("link", HTMLTextAreaElement).value = link));
  showText("link-note", link && address.isLocal(link) ? words.onlyThisMachine : "");
  showLink("open-link", made && !knowsCode && address.ofChallenge(made.id));
  showLink("open-host", made && address.ofHost(made.id));
}

/** The rules that the options and the form add up to, as far as the form can be read. */
const rulesInForm = (board: Settings): Rules => ({
  ...board,
  length: asciiDigits(ownCode()).replace(/\D/g, "").length || board.length, // a code brings its own
  rounds: wholeNumber(input("rounds").value) || 1,
  time_limit_seconds: wholeNumber(input("round-limit").value) || undefined,
  same_codes: input("same-code").checked,
  allow_hints: false,
});

/** Turns the form into a request. It throws a FieldError for a bad number. */
function requestOf(rules: Rules, request_id: string) {
  const code = ownCode() || undefined;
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

function errorOf(problem: Problem, rules: Rules) {
  if (problem.field !== "code") return errorIn(elementOfType("challenge-form", HTMLFormElement), problem);
  const field = input("own-code");
  if (rules.rounds > 1) return new FieldError(field, "Your own code needs one round. Leave it out for random codes.");
  const different = rules.allow_repeats ? "" : ", all different";
  return new FieldError(field, `Use up to 10 digits from ${words.digits(rules.alphabet)}${different}.`);
}

/** A code of one's own is the same for everyone, so it ticks that box. */
function tieSameCodeToOwnCode() {
  const box = input("same-code");
  box.checked = ownCode() !== "";
  box.disabled = box.checked;
}

export function open(visit: Visit) {
  const board = options.read();
  const { closed, close } = openDialog("new-challenge", visit.signal);
  input("round-limit").value = String(board.time_limit_seconds ?? "");
  const state: State = { rules: rulesInForm(board) };
  const requestId = api.newRequestId(); // the same for each try, so that a lost reply makes no second challenge

  const explainRefusal = (error: unknown) => {
    if (!(error instanceof ApiError)) throw error;
    const isAboutOptions = ["length", "alphabet", "max_guesses"].includes(error.problem.field ?? "");
    if (!isAboutOptions) throw errorOf(error.problem, state.rules);
    close(); // the field is behind the dialog
    throw errorIn(options.form, error.problem);
  };
  const submit = async () => {
    state.knowsCode = ownCode() !== "";
    const request = requestOf(state.rules, requestId);
    const challenge = await visit.request("Making the challenge…", request, { signal: closed }).catch(explainRefusal);
    myChallenges.rememberChallenge(challenge, { made: true, key: challenge.host_key, knowsCode: state.knowsCode });
    settings.saveIfStarted(board, challenge);
    state.made = challenge;
    visit.render();
    byId("send-link").querySelector("button")?.focus();
    // Without storage, only the history entry of the host's screen keeps the key over a reload.
    if (challenge.waiting || !myChallenges.areStored()) await visit.leaveFor(address.ofHost(challenge.id));
  };

  visit.onRender(() => render(state), closed);
  challengeList.follow(visit, closed);
  byId("own-code").addEventListener("input", tieSameCodeToOwnCode);
  byId("challenge-form").addEventListener("input", () => {
    state.rules = rulesInForm(board);
    visit.render();
  });
  onUse("challenge-form", () => visit.press("challenge-form", "challenge-form", submit));
  share.addButtons("send-link", "link", () => linkOf(state));
}
