/* Every key of the selection. It is made from the compiler's table of keys, so a new key needs no code here. */
import {find, make, setChildren} from "../picture/dom.js";
import {prose} from "../picture/phrases.js";
import {changing, chooseTransition, partOf} from "./commands.js";
import {holdsUnits, idOf, isCurve, isNode, isSection, isTransition, language, nameOf, shapeWithin, thingOf,
  titleOf} from "./document.js";
import {jsonOf} from "./draft.js";
import {fitHeight, makeField} from "./field.js";
import {blankOf, changeKind, declare, entryFor, isType, nounFor, remove, reorder, tunedBy} from "./gestures.js";
import {button, choose, icon} from "./menu.js";
import {iconFor} from "./outline.js";
import {edit, editor, select, selection} from "./server.js";

/** @typedef {import("./document.js").Value} Value */
/** @typedef {import("./document.js").Path} Path */
/** @typedef {import("./document.js").Shape} Shape */
/** @typedef {import("../picture/dom.js").Child} Child */

const MOST_ROWS = 200;

/** @type {Path | null} A field that is shown though it has no value yet. */
let pending = null;

/** @type {(name: string, label: string, run: () => void) => HTMLElement} */
const tool = (name, label, run) => button({class: "tool", title: label, "aria-label": label}, run, icon(name));

/** @type {(path: Path, ...children: Child[]) => HTMLElement} */
const link = (path, ...children) => button({class: "link"}, () => select(path), ...children);

/**
 * The first step toward that field that leads to nothing, if it is one from this value.
 * @param {Value} owner
 */
const pendingIn = (owner) => (pending && editor.files.nearest(pending) === owner ? pending[owner.lineage.length] : undefined);

/* ---- Scalars ---- */

/** @type {(path: Path, shape: Shape | undefined, value?: Value) => HTMLElement} */
function scalarField(path, shape, value = undefined) {
  const attributes = {"data-field": idOf(path), "aria-label": String(path.at(-1))};
  /** @param {string} text */
  const write = (text) => edit((draft) => {
    const old = draft.at(path);
    if (old && !text) {
      remove(draft, old);
    } else if (old && shape?.declares && old.text) {
      draft.rename(old, text);
    } else if (text) {
      // The one state that a new agent starts with would join those of its base.
      const startsVariant = idOf(path) === idOf([0, "extends"]) && draft.roots[0].summary === "states: idle: ";
      draft.put(path, text);
      startsVariant && draft.remove(draft.at([0, "states"]));
    }
  });
  if (!shape?.words) {
    return makeField({...attributes, placeholder: shape?.title.replace(/(,| or a list).*/, "") ?? ""}, value?.text ?? "", write,
      shape?.isProse ? {isProse: true} : {trial: (draft, typed) => draft.put(path, typed)});
  }
  const list = make("select", attributes, ...[...new Set(["", ...shape.words, value?.text ?? ""])].map((word) =>
    make("option", word === value?.text ? {selected: ""} : {}, word)));
  list.addEventListener("change", () => write(list.value));
  return list;
}

/**
 * The key of an entry, or of one that is still to come: a name that it declares, or one that it refers to.
 * @type {(map: Path, shape: Shape | undefined, value?: Value) => HTMLElement}
 */
function keyField(map, shape, value = undefined) {
  const attributes = {"data-field": idOf([...map, value?.key ?? ""]), "data-role": "name", "aria-label": "name"};
  /** @type {import("./field.js").Trial} */
  const name = (draft, key) => {
    const blank = map.at(-2) === "presets" ? tunedBy(draft, key) : entryFor(shape, String(map.at(-1)));
    const own = value ? draft.rekey(draft.nearest(value.path), key) : draft.at([...map, key]);
    return own?.path ?? draft.put([...map, key], blank);
  };
  /** @param {string} key */
  const write = (key) => key && edit((draft) => {
    const selected = draft.nearest(editor.selected);
    value && shape?.declares ? draft.rename(draft.nearest(value.path), key) : name(draft, key);
    return selected;
  });
  return makeField(attributes, value?.key ?? "", write, shape?.declares ? {} : {trial: name, isKey: true});
}

/* ---- Collections ---- */

/**
 * A point or a range of a curve.
 * @param {Value} value
 */
const isPair = ({kind, items, lineage}) =>
  kind === "list" && items.length === 2 && items.every((item) => item.kind === "scalar") && lineage.some(isCurve);

/** @type {(value: Value, ...children: Child[]) => HTMLElement} */
function entry(value, ...children) {
  const movers = value.parent?.items.length === 1 ? [] : [-1, 1].map((offset) =>
    tool(offset < 0 ? "up" : "down", offset < 0 ? "Move earlier" : "Move later",
      changing(value, (draft, own) => void reorder(draft, own, offset))));
  return make("div", {class: "entry", "data-at": idOf(value.path)}, make("div", {class: "body"}, ...children),
    make("div", {class: "movers"}, ...movers,
      tool("remove", "Remove", changing(value, (draft, own) => void remove(draft, own)))));
}

/**
 * Adds to a list or a mapping, which need not exist yet.
 * @type {(owner: Value, step: string | number) => void}
 */
function extend(owner, step) {
  const [path, value, shape] = [[...owner.path, step], owner.get(step), shapeWithin(owner.shape, step)];
  const count = !value || value.isEmpty ? 0 : value.kind === "list" ? value.items.length : 1;
  const item = shapeWithin(shape, 0);
  if (step === "transitions") {
    chooseTransition(owner);
  } else if (step === "initial" && value) {
    const to = value.items[0]?.get("to")?.text ?? value.text;
    changing(value, (draft, own) => void (own.kind === "list" ? draft.add(own, 0, null, {when: true, to})
      : draft.put(path, [{when: true, to}, {to}])))();
  } else if (shape?.values !== undefined && shape.declares) {
    changing(owner, (draft, own) => declare(draft, own, String(step)), !owner.parent)();
  } else if (shape?.values !== undefined) {
    select([...path, ""], true);
  } else if (item?.isScalar && value) {
    select([...path, count], true);
  } else {
    const last = value?.kind === "list" ? value.items.at(-1) : undefined;
    const blank = last && !holdsUnits(shape) ? jsonOf(last) : blankOf(value ? item : shape, value ? null : String(step));
    changing(owner, (draft) => void draft.put(value ? [...path, count] : path, blank))();
  }
}

/** @type {(owner: Value, name: string) => Promise<void>} */
async function addKey(owner, name) {
  /* Where a short form may be a type or a default, the library does not grow it. */
  if (owner.kind === "scalar" && !owner.isEmpty && !owner.shape?.short) {
    await changing(owner, (draft, own) => void draft.put(own.path, {[isType(own.text) ? "type" : "default"]: own.text}))();
  }
  shapeWithin(owner.shape, name)?.isScalar ? select([...owner.path, name], true) : extend(owner, name);
}

/**
 * @param {Value} value
 * @returns {Child[]}
 */
function contentsOf(value) {
  const {shape, kind, items, path} = value;
  const step = pendingIn(value);
  const more = items.length > MOST_ROWS ? make("p", {class: "muted"}, `and ${items.length - MOST_ROWS} more`) : null;
  const extra = typeof step === "number" ? scalarField([...path, step], shapeWithin(shape, 0))
    : step === "" ? keyField(path, shape) : null;
  if (kind === "alias" || !shape) {
    return [make("code", {}, value.summary)];
  }
  if (value !== selection() && (thingOf(value) === value || isSection(shape) && path.length === 2)) {
    const title = isSection(shape) ? items.map(titleOf).join(", ") : titleOf(value);
    return [link(path, iconFor(value), make("span", {}, title))];
  }
  if (isPair(value)) {
    return [make("div", {class: "pair"}, ...items.flatMap(contentsOf))];
  }
  if (kind === "list") {
    return [...items.slice(0, MOST_ROWS).map((item) => entry(item, ...contentsOf(item))), more, extra];
  }
  if (shape.values !== undefined) {
    return [...items.slice(0, MOST_ROWS).map((item) => entry(item,
      thingOf(item) === item && shape.declares ? null : keyField(path, shape, item), ...contentsOf(item))), more, extra];
  }
  if (kind === "map" || !shape.isScalar || typeof step === "string") {
    return [make("div", {class: "card"}, ...rowsOf(value), chipsOf(value, false)), extra];
  }
  const grows = shape.keys && !shape.unit && value.lineage[2]?.key !== "presets";
  return [make("div", {class: "beside"}, scalarField(path, shape, value), grows ? chipsOf(value, false) : null), extra];
}

/**
 * Those of which a mapping has just one.
 * @param {Value} map
 */
const kindsOf = (map) => (map.shape?.keys ?? []).filter(({name}) =>
  (map.shape?.unit ? language.bodies : isCurve(map) ? language.curveForms : []).includes(name));

/** @param {Value} map */
function rowsOf(map) {
  const {shape, path} = map;
  const isShort = map.kind !== "map" && !map.isEmpty;
  const own = map === selection();
  const usual = !own ? [] : isTransition(map) ? ["when", "after", "do", "to"] : isNode(map) ? ["when"]
    : shape?.unit === "state" ? ["enter", "update", "exit", "transitions"] : [];
  const written = map.kind === "map" ? map.items.map(({key}) => key) : [];
  const known = (shape?.keys ?? []).map(({name}) => name);
  const wanted = [...written, ...usual, pendingIn(map)];
  const keys = [...known.filter((name) => wanted.includes(name)), ...written.filter((key) => !known.includes(key ?? ""))];
  const first = isShort ? [make("div", {class: "row"}, make("label", {}, shape?.short ?? "value"),
    make("div", {}, ...map.kind === "list" ? contentsOf(map) : [scalarField(path, shape, map)]))] : [];
  return [...first, ...keys.filter((key) => !(own && key === (map.parent ? "name" : "agent"))).map((name) =>
    row(map, name ?? ""))];
}

/** @type {(map: Value, key: string) => HTMLElement} */
function row(map, key) {
  const [value, shape, path] = [map.get(key), shapeWithin(map.shape, key), [...map.path, key]];
  const takesMore = shape?.values !== undefined || (shape?.items !== undefined && (value || !shape.isScalar));
  const isWide = value ? value.kind !== "scalar" && !isPair(value) : !shape?.isScalar;
  const absent = shape?.isScalar ? scalarField(path, shape) : shape?.values !== undefined ? keyField(path, shape) : null;
  return make("div", {class: isWide ? "row wide" : "row", "data-at": idOf(path), "data-key": key},
    make("label", {title: map.shape?.keys?.find(({name}) => name === key)?.doc ?? ""}, key),
    make("div", {class: "movers"}, takesMore ? tool("add", "Add to " + key, () => extend(map, key)) : null,
      value && (isWide || !shape) ? tool("remove", "Remove " + key, changing(value, (draft, own) => draft.remove(own))) : null),
    make("div", {class: "body"}, ...value ? contentsOf(value) : [absent]));
}

/**
 * The keys that it does not have yet: all in sight, or behind one button.
 * @type {(map: Value, areShown: boolean, shown?: Child[]) => HTMLElement}
 */
function chipsOf(map, areShown, shown = []) {
  const taken = [...kindsOf(map).map(({name}) => name),
    ...shown.map((each) => each instanceof Element && each.getAttribute("data-key")),
    ...areShown ? ["name", "agent"] : [], map.kind !== "map" && !map.isEmpty && map.shape?.short];
  const choices = (map.shape?.keys ?? []).filter(({name, shape}) => !map.get(name) && !taken.includes(name) &&
    (map.parent || !isSection(language.shapes[shape])))
    .map(({name, doc}) => ({label: name, doc, run: () => addKey(map, name)}));
  return make("div", {class: "chips"}, ...areShown ? choices.map(({label, doc, run}) => button({title: doc}, run, label))
    : [choices.length > 0 ? tool("more", "Add a key", () => choose("A key…", choices)) : null]);
}

/* ---- The whole ---- */

/** @param {Value} value */
function headingOf(value) {
  const noun = isTransition(value) ? "transition" : isNode(value) ? "node" : !value.parent ? "agent"
    : isCurve(value) ? "curve" : value.parent.parent ? nounFor(value.parent.key) : "";
  const key = value.parent ? "name" : "agent";
  const {parent, path, shape} = value;
  const own = nameOf(value)?.at === value ? value : undefined;
  const name = own?.key ? keyField(path.slice(0, -1), parent?.shape, value) : own ? scalarField(path, shape, value)
    : shapeWithin(shape, key)?.declares ? scalarField([...path, key], shapeWithin(shape, key), value.get(key))
      : make("strong", {}, value.key);
  name.classList.add("name");
  const kinds = kindsOf(value);
  const kind = value.items.find((item) => kinds.some((each) => each.name === item.key));
  const choices = [...kinds, ...value.shape?.unit === "state" ? [{name: "", doc: "It holds nothing."}] : []]
    .filter((each) => each.name !== (kind?.key ?? "")).map((each) => ({label: each.name || "plain", doc: each.doc,
      run: changing(value, (draft, own) => changeKind(draft, own, own.get(kind?.key ?? ""), each.name))}));
  const above = value.lineage.slice(1).filter((each) => thingOf(each) === each).reverse();
  const shared = value.lineage.find(({parent}) => parent?.key === "parts")?.key ??
    (value.file > 0 && editor.view.files[value.file].name);
  return make("div", {class: "heading"},
    make("nav", {}, ...above.map((each) => link(each.path, each.parent ? titleOf(each) : editor.view.files[each.file].name))),
    make("div", {class: "beside"}, iconFor(value), make("span", {class: "noun"}, noun), make("span", {class: "spacer"}),
      partOf(value) ? link(partOf(value)?.path ?? [], "Open the part")
        : kinds.length > 0 ? button({id: "kind"}, () => choose("Make it…", choices), kind?.key ?? "plain", icon("down")) : null),
    name, shared ? make("p", {class: "muted"}, `An edit here changes every use of ${shared}.`) : null);
}

/** @type {(message: import("./server.js").Message, number: number) => HTMLElement} */
const noteOf = ({isError, text, help, fixes}, number) => make("div", {class: isError ? "note error" : "note warning"},
  ...prose(text), help ? make("div", {class: "muted"}, ...prose(help)) : null,
  ...fixes.map((title, index) => button({}, () => edit((draft) => void draft.steps.push({verb: "fix", message: number, index})),
    make("span", {}, ...prose(title)))));

/** @param {HTMLElement} panel */
function fillPanel(panel) {
  const value = selection();
  const hasKeys = value.shape?.keys && !(value.shape.declares && value.kind === "scalar" && !pendingIn(value));
  const rows = hasKeys ? rowsOf(value) : value.shape?.keys ? [] : contentsOf(value);
  const grows = value.parent && (value.kind === "list" || value.shape?.values !== undefined);
  setChildren(panel, [headingOf(value), make("div", {class: "rows"}, ...rows,
    grows ? button({}, () => extend(/** @type {Value} */ (value.parent), value.key ?? value.index), "Add") : null),
  value.shape?.keys ? chipsOf(value, true, rows) : null]);
  const homes = new Map([...panel.querySelectorAll("[data-at]")].map((home) => [home.getAttribute("data-at"), home]));
  editor.view.messages.forEach((message, number) => {
    const about = editor.files.nearest(message.at);
    const home = about.lineage.map(({path}) => homes.get(idOf(path))).find(Boolean);
    if (thingOf(about) === value || (home && isTransition(thingOf(about)))) {
      (home ?? find(".heading", panel)).append(noteOf(message, number));
    }
  });
}

/* What is being typed stays through a redraw, unless its value has been changed under it. */
export function paintInspector() {
  const panel = find("#inspector");
  const old = /** @type {HTMLTextAreaElement | null} */ (panel.querySelector("[data-field]:focus"));
  const [wanted, wasPending] = [editor.field, old && old.dataset.field === idOf(pending ?? [])];
  pending = wanted ?? (wasPending ? pending : null);
  editor.field = null;
  old?.setAttribute("data-is-gone", "true");
  const place = [...panel.querySelectorAll("button")].findIndex((each) => each === document.activeElement);
  fillPanel(panel);
  if (wanted) {
    find("#tab-inspector").click();
  }
  const fields = /** @type {HTMLTextAreaElement[]} */ ([...panel.querySelectorAll("[data-field]")]);
  const box = wanted && idOf(wanted) === idOf(editor.selected) ? find("textarea.name", panel) ?? undefined
    : fields.find(({dataset}) => dataset.field === (wanted ? idOf(wanted) : old?.dataset.field) &&
      (wanted || dataset.role === old?.dataset.role));
  if (box instanceof HTMLTextAreaElement && old && !wanted && box.defaultValue === old.defaultValue) {
    box.value = old.value;
    box.setSelectionRange(old.selectionStart, old.selectionEnd);
  } else if (box instanceof HTMLTextAreaElement) {
    box.select();
  }
  panel.querySelectorAll("textarea").forEach(fitHeight);
  const instead = old || place >= 0 ? panel.querySelectorAll("button")[place] ?? find("#outline [aria-selected=true]") : null;
  /** @type {HTMLElement | null} */ (box ?? instead)?.focus();
}
