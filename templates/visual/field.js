/* A box for one scalar or key. It writes on Enter or on leaving, and completes names as they are typed. */
import {find, make} from "../picture/dom.js";
import {Choices, putAt} from "./menu.js";
import {tryOut} from "./server.js";

const popup = find("#completions");
const completions = new Choices(popup);
let asked = 0;
let isWordBegun = false;

/** @type {{start: number, found: {text: string, summary: string | null, doc: string | null}[]}} The last answer. */
let word = {start: 0, found: []};

function closeCompletions() {
  asked++;
  word.found = [];
  completions.show([], "", -1);
}

/**
 * Narrows the last answer to what is typed by now, since keys can come faster than answers.
 * Nothing is marked at first, so that Enter still writes the field.
 * @param {HTMLTextAreaElement} box
 */
function showCompletions(box) {
  const [{start, found}, cursor] = [word, box.selectionStart];
  const typed = box.value.slice(start, cursor);
  const isOver = cursor < start || found.some(({text}) => text === typed);
  isWordBegun = typed !== "";
  completions.show(isOver ? [] : found.map(({text, summary, doc}) => ({
    label: text,
    doc: [summary, doc].filter(Boolean).join(" · "),
    run: () => {
      box.setRangeText(text, start, cursor, "end");
      closeCompletions();
      fitHeight(box);
    },
  })), typed, -1);
  const {left, top, bottom} = box.getBoundingClientRect();
  putAt(popup, left, bottom + popup.offsetHeight + 10 < innerHeight ? bottom + 2 : top - popup.offsetHeight - 2);
}

/** @typedef {(draft: import("./draft.js").Draft, typed: string) => import("./document.js").Path} Trial */

/** @type {(box: HTMLTextAreaElement, trial: Trial, isKey: boolean) => Promise<void>} */
async function complete(box, trial, isKey) {
  const [turn, cursor] = [++asked, box.selectionStart];
  const question = {isKey, at: /** @type {import("./document.js").Path} */ ([])};
  const answer = await tryOut("complete", (draft) => (question.at = trial(draft, box.value.slice(0, cursor))), question);
  if (turn === asked && document.activeElement === box) {
    word = {start: cursor - (answer.typed ?? "").length, found: answer.completions ?? []};
    showCompletions(box);
  }
}

/** @param {HTMLTextAreaElement} box */
export function fitHeight(box) {
  box.style.height = "";
  box.style.height = box.scrollHeight > box.clientHeight ? box.scrollHeight + 2 + "px" : "";
}

/**
 * @param {Record<string, string>} attributes
 * @param {string} text
 * @param {(text: string) => void} write
 * @param {{trial?: Trial, isKey?: boolean, isProse?: boolean}} options
 */
export function makeField(attributes, text, write, {trial, isKey = false, isProse = false} = {}) {
  const box = make("textarea", {rows: 1, spellcheck: "false", autocomplete: "off", class: isProse ? "prose" : "",
    ...attributes}, text);
  const commit = () => {
    closeCompletions();
    /* A box loses the focus also when it is drawn anew. */
    if (box.value !== box.defaultValue && !box.dataset.isGone) {
      box.defaultValue = box.value;
      write(box.value.trim());
    }
  };
  const suggest = () => trial && complete(box, trial, isKey);
  box.addEventListener("blur", commit);
  box.addEventListener("focus", () => !box.value && suggest());
  box.addEventListener("input", () => {
    fitHeight(box);
    showCompletions(box);
    suggest();
  });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && !event.shiftKey && isWordBegun) {
      completions.mark(Math.max(completions.marked, 0));
    }
    if (completions.take(event) || event.isComposing) {
      return;
    }
    if (event.key === "Enter" && !(isProse && event.shiftKey)) {
      event.preventDefault();
      commit();
    } else if (event.key === " " && event.ctrlKey) {
      suggest();
    } else if (event.key === "Escape" && completions.shown.length > 0 && box.value) {
      closeCompletions();
    } else if (event.key === "Escape") {
      box.value = box.defaultValue;
      box.blur();
      find("#outline [aria-selected=true]")?.focus();
    }
  });
  return box;
}
