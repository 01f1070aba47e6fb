/* All that the files declare, as a tree that the keyboard can walk. Unlike the diagram, it is there despite errors. */
import {find, make, onKeys, setChildren} from "../picture/dom.js";
import {prose} from "../picture/phrases.js";
import {changing} from "./commands.js";
import {childrenOf, idOf, isNode, isSection, isTransition, isUnit, language, sectionOf, thingOf, titleOf} from "./document.js";
import {declare, nounFor} from "./gestures.js";
import {button, icon} from "./menu.js";
import {editor, select, selection} from "./server.js";

/** @typedef {import("./document.js").Value} Value */

const MOST_OPEN = 100; /* a row with more children starts shut */

/** @type {Map<string, boolean>} What the user has opened or shut. */
const opened = new Map();

/** @param {Value} value */
export const iconFor = (value) => icon(isTransition(value) ? "transition" : !isUnit(value) ? "value"
  : value.get("use") || value.parent?.key === "parts" ? "part" : isNode(value) ? (sectionOf(value) ? "node" : "leaf")
    : value.parent?.key === "layers" ? "layer" : "state");

/** The worst message on each thing, by the id of its path. */
export function severities() {
  /** @type {Map<string, string>} */
  const found = new Map();
  for (const {at, isError} of editor.view.messages) {
    const id = idOf(thingOf(editor.files.nearest(at)).path);
    found.set(id, isError ? "error" : found.get(id) ?? "warning");
  }
  return found;
}

export function paintOutline() {
  const tree = find("#outline");
  const [marks, hadFocus, {lineage}] = [severities(), tree.contains(document.activeElement), selection()];
  const current = lineage.find((value) => !isTransition(value) && thingOf(value) === value);
  /** @type {HTMLElement[]} */
  const rows = [];
  /** @type {(id: string, depth: number, isCurrent: boolean, children: Value[], ...cells: (Node | null)[]) => void} */
  const addRow = (id, depth, isCurrent, children, ...cells) => {
    const isOpen = children.some((child) => lineage.includes(child)) ||
      (opened.get(id) ?? (children.length < MOST_OPEN && rows.length < 3 * MOST_OPEN));
    rows.push(make("div", {role: "treeitem", "data-path": id, style: `--depth: ${depth}`, "aria-level": depth + 1,
      tabindex: isCurrent ? 0 : -1, "aria-selected": String(isCurrent), ...children.length ? {"aria-expanded": String(isOpen)}
        : {}},
    make("span", {class: "twist"}, children.length ? icon("down") : null), ...cells));
    (isOpen ? children : []).forEach((child) => addValue(child, depth + 1));
  };
  /** @type {(value: Value, depth: number) => void} */
  const addValue = (value, depth) => {
    const found = [value, ...value.get("transitions")?.items ?? []].map(({path}) => marks.get(idOf(path)));
    const mark = found.includes("error") ? "error" : found.find(Boolean);
    const detail = value.file > 0 && value.parent ? editor.view.files[value.file].name
      : isUnit(value) ? (value.parent?.shape?.values !== undefined && isNode(value) ? value.key : "") : value.key &&
        (value.get("type") ?? value).text;
    addRow(idOf(value.path), depth, value === current, isUnit(value) ? childrenOf(value) : [], iconFor(value),
      make("span", {class: "title"}, value.parent ? titleOf(value)
        : value.file > 0 ? editor.view.files[value.file].name : editor.view.diagram?.page.name ?? "agent"),
      make("span", {class: "muted"}, detail), mark ? make("span", {class: "dot " + mark}) : null);
  };
  const [root] = editor.files.roots;
  editor.files.roots.filter((each) => each === root || sectionOf(each)).forEach((each) => addValue(each, 0));
  for (const {name, doc} of (root.shape?.keys ?? []).filter(({shape}) => isSection(language.shapes[shape]))) {
    const label = `Add ${/^[aeiou]/.test(nounFor(name)) ? "an" : "a"} ${nounFor(name)}`;
    addRow(idOf([0, name]), 0, current === root.get(name), editor.files.declared(name),
      make("span", {class: "section", title: doc}, name),
      button({class: "tool", "aria-label": label, title: label},
        changing(root, (draft, own) => declare(draft, own, name), true), icon("add")));
  }
  setChildren(tree, rows);
  const row = find("[aria-selected=true]", tree);
  row?.scrollIntoView({block: "nearest"});
  if (hadFocus) {
    row?.focus();
  }
}

/** @type {(row: Element | null, isOpen: boolean) => void} */
function fold(row, isOpen) {
  if (row?.hasAttribute("aria-expanded")) {
    opened.set(row.getAttribute("data-path") ?? "", isOpen);
    visit(row);
  }
}

/**
 * The heading of an empty section has nothing to select, and only takes the focus.
 * @param {Element | null | undefined} row
 */
function visit(row) {
  const path = JSON.parse(row?.getAttribute("data-path") ?? "[]");
  /** @type {HTMLElement | null} */ (row)?.focus();
  editor.files.at(path) ? select(path) : row?.hasAttribute("aria-expanded") && paintOutline();
}

export function setUpOutline() {
  const tree = find("#outline");
  const row = () => document.activeElement?.closest("[role=treeitem]") ?? null;
  tree.addEventListener("click", ({target}) => {
    const clicked = /** @type {Element} */ (target);
    const own = clicked.closest("[role=treeitem]");
    if (!clicked.closest("button")) {
      clicked.closest(".twist") ? fold(own, own?.getAttribute("aria-expanded") === "false") : visit(own);
    }
  });
  onKeys(tree, {
    ArrowDown: () => visit(row()?.nextElementSibling),
    ArrowUp: () => visit(row()?.previousElementSibling),
    ArrowLeft: () => fold(row(), false),
    ArrowRight: () => fold(row(), true),
    Enter: () => (row()?.querySelector("button")?.click() ?? (row()?.querySelector("button") || select(editor.selected, true))),
  }, (key, focus) => key === "Enter" && focus.matches("button"));
}

export function paintMessages() {
  const {messages, files} = editor.view;
  const errors = messages.filter(({isError}) => isError).length;
  /** @type {(count: number, noun: string) => string[]} */
  const counted = (count, noun) => (count ? [`${count} ${noun}${count > 1 ? "s" : ""}`] : []);
  const status = find("#status");
  status.textContent = [...counted(errors, "error"), ...counted(messages.length - errors, "warning")].join(", ") || "No problems";
  status.className = errors ? "error" : messages.length ? "warning" : "";
  find("#messages").hidden = errors === 0 && (messages.length === 0 || status.getAttribute("aria-pressed") !== "true");
  setChildren(find("#messages"), messages.map(({isError, text, line, at}) => button({}, () => select(at),
    make("span", {class: isError ? "dot error" : "dot warning"}), make("span", {}, ...prose(text)),
    make("span", {class: "muted"}, line ? `${files[Number(at[0])]?.name}:${line}` : ""))));
}
