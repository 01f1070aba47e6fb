/* What each gesture does to the YAML. */
import {Value, bodyOf, holds, holdsUnits, isNode, isSection, isState, isUnit, language, nameOf, ownerOf, sectionOf,
  shapeWithin, unitsIn} from "./document.js";
import {jsonOf, newNames} from "./draft.js";
import {editor, tell} from "./server.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Json} Json */
/** @typedef {import("./document.js").Shape} Shape */

/* ---- New values ---- */

const LINE = [[0, 0], [1, 1]];

/**
 * By key, where its shape alone does not say what would be valid.
 * @type {Record<string, Json>}
 */
const SAMPLES = {
  task: "new_task", do: "new_action", check: true, wait_until: true, wait: "1s", period: "1s", returns: "bool",
  type: "float", linear: LINE, step: LINE, smooth: LINE, keys: [{at: 0, value: 0}, {at: 1, value: 1}], domain: [0, 1],
  range: [0, 1], switch: 0, utility: [{wait: "1s", score: 1}],
};

/**
 * By the key of a mapping: what a new entry is called, and what it is.
 * @type {Record<string, [string, Json?]>}
 */
const ENTRIES = {
  blackboard: ["variable", "bool"], constants: ["constant", 1], formulas: ["formula", true], queries: ["query"],
  enums: ["enum", ["first", "second"]], curves: ["curve", {smooth: LINE}], parts: ["part", {wait: "1s"}],
  params: ["parameter", "float"], memory: ["field", "float"], fields: ["field", "float"], variables: ["variable", "bool"],
  types: ["type", {fields: {x: "float"}}], tuning: ["value", {type: "float", default: 1}],
  presets: ["preset", {}], phase: ["phase", "new_action"],
};

/** @type {(shape: Shape | undefined, key?: string | null) => Json} */
export function blankOf(shape, key = null) {
  if (key && key in SAMPLES) {
    return SAMPLES[key];
  }
  if (!shape || shape.isScalar) {
    return shape?.words?.[0] ?? 1;
  }
  const required = shape.keys?.filter(({isRequired}) => isRequired).map(({name}) =>
    [name, blankOf(shapeWithin(shape, name), name)]);
  return shape.unit === "node" ? {wait: "1s"} : required ? Object.fromEntries(required)
    : shape.items !== undefined ? [blankOf(shapeWithin(shape, 0))]
      : {[shape.declares ? stemFor(key) : "else"]: entryFor(shape, key)};
}

/** @type {(shape: Shape | undefined, key: string | null) => Json} */
export const entryFor = (shape, key) => ENTRIES[key ?? ""]?.[1] ?? blankOf(shapeWithin(shape, ""));

/** @param {string | null} key */
export const nounFor = (key) => ENTRIES[key ?? ""]?.[0] ?? key?.replace(/s$/, "") ?? "entry";

/** @param {string | null} key */
const stemFor = (key) => "new_" + nounFor(key);

/**
 * One that is nowhere in the files.
 * @param {string} stem
 */
function freshName(stem) {
  const words = new Set(editor.view.files.flatMap(({text}) => text.match(/[\p{L}\p{M}\p{N}_]+/gu) ?? []));
  let name = stem;
  for (let number = 2; words.has(name); number++) {
    name = `${stem.replace(/_\d+$/, "")}_${number}`;
  }
  newNames.add(name);
  return name;
}

/**
 * The keys of a body.
 * @type {(shape: Shape | undefined, kind: string) => Record<string, Json>}
 */
export function bodyFor(shape, kind) {
  const integer = editor.files.declared("blackboard").find((each) => /^u?int\d*$/.test((each.get("type") ?? each).text));
  return kind === "pick" ? {pick: {into: integer?.key ?? "best", among: 2, score: 1}}
    : {[kind]: blankOf(shapeWithin(shape, kind), kind), ...kind === "switch" ? {cases: {else: {wait: "1s"}}} : {}};
}

/**
 * Adds a declaration or a named entry to a mapping that need not exist.
 * @type {(draft: Draft, owner: Value, key: string) => import("./document.js").Path}
 */
export function declare(draft, owner, key) {
  const [section, shape, name] = [owner.get(key), shapeWithin(owner.shape, key), freshName(stemFor(key))];
  return shape?.items !== undefined && section?.kind !== "map"
    ? draft.put([...owner.path, key, section?.items.length ?? 0], name)
    : draft.put([...owner.path, key, name], entryFor(shape, key));
}

/**
 * What a preset's new entry begins as: the default, or the curve's own form.
 * @type {(draft: Draft, name: string) => Json}
 */
export function tunedBy(draft, name) {
  const [value, curve] = ["tuning", "curves"].map((section) => draft.declared(section).find(({key}) => key === name));
  const form = curve?.items.find(({key}) => language.curveForms.includes(key ?? ""));
  return form ? {[form.key ?? ""]: jsonOf(form)} : value?.get("default")?.text ?? name;
}

/** @param {string} text */
export const isType = (text) => /^(bool|float|duration|u?int\d*|node|state|curve|action|text)$/.test(text) ||
  ["enums", "types"].some((section) => editor.files.declared(section).some(({key}) => key === text.replace("*", "")));

/** @type {(draft: Draft, part: Value) => Json} */
export function useOf(draft, part) {
  /** @param {string} section */
  const first = (section) => draft.declared(section)[0]?.key ?? "";
  /** @type {Record<string, Json>} */
  const byType = {bool: false, duration: "1s", node: {wait: "1s"}, action: "new_action", curve: first("curves"),
    state: unitsIn(draft.roots[0]).find(isState)?.key ?? ""};
  const given = (part.get("params")?.items ?? []).flatMap((parameter) => {
    const type = parameter.get("default") ? "" : parameter.get("type")?.text ?? parameter.text;
    const members = draft.declared("enums").find(({key}) => key === type);
    const member = members && nameOf((members.get("members") ?? members).items[0])?.text;
    const value = member ?? byType[type] ?? (isType(type) ? 1 : undefined);
    return value === undefined ? [] : [[parameter.key, value]];
  });
  return {use: part.key ?? "", ...given.length > 0 ? {with: Object.fromEntries(given)} : {}};
}

/* ---- Placing states and nodes ---- */

/**
 * Under a unit's key, which it need not have yet.
 * @typedef {{owner: Value, key: string, index: number}} Spot
 */

/** @type {(owner: Value, key: string) => Spot} */
const endOf = (owner, key) => ({owner, key, index: owner.get(key)?.items.length ?? 0});

/** @type {(unit: Value, offset: number) => Spot} */
const beside = (unit, offset) =>
  ({owner: /** @type {Value} */ (ownerOf(unit)), key: unit.parent?.key ?? "", index: unit.index + offset});

/**
 * Where a state or a node goes that is put in, before or after a unit. A lone node gets a sequence around it.
 * @type {(draft: Draft, wantsNode: boolean, target: Value, side: number) => Spot | undefined}
 */
export function spotFor(draft, wantsNode, target, side) {
  const holder = draft.holderOf(target);
  const section = sectionOf(holder);
  if (side === 0 && section && isUnit(section) && wantsNode) {
    return spotFor(draft, true, section, 0);
  }
  if (side === 0 && section?.key && wantsNode === !shapeWithin(section.shape, "")?.unit?.startsWith("s")) {
    return wantsNode || !isUnit(section) ? endOf(holder, section.key) : undefined;
  }
  if (side === 0 && !isNode(target) && !bodyOf(holder)) {
    return endOf(holder, wantsNode ? "tree" : "states");
  }
  if (wantsNode && isNode(target)) {
    const offset = side < 0 ? 0 : 1;
    return target.key === null ? beside(target, offset) : {owner: wrapNode(draft, target, "sequence"), key: "sequence",
      index: offset};
  }
  return !wantsNode && isState(target) ? beside(target, side < 0 ? 0 : 1) : undefined;
}

/**
 * The first state is the initial one unless the machine says otherwise, so a new order needs that said.
 * @type {(draft: Draft, machine: Value, change: () => Value) => Value}
 */
function keepingInitial(draft, machine, change) {
  const first = machine.get("states")?.items[0];
  const result = change();
  if (first?.key && first.parent === machine.get("states") && first.index > 0 && !machine.get("initial")) {
    makeInitial(draft, first);
  }
  return result;
}

/**
 * Only the children of `utility` have a score, and each has; only those of `random` have a weight.
 * @type {(draft: Draft, node: Value) => Value}
 */
function fitToParent(draft, node) {
  const [wanted, unwanted] = {utility: ["score", "weight"], random: ["weight", "score"]}[node.parent?.key ?? ""] ?? [];
  const other = unwanted && !node.get(wanted ?? "") && node.get(unwanted);
  if (other) {
    draft.rekey(other, wanted ?? "");
  } else if (wanted === "score" && !node.get("score")) {
    draft.set(node, "score", 1);
  }
  ["score", "weight"].filter((key) => key !== wanted).forEach((key) => draft.remove(node.get(key)));
  return node;
}

/**
 * Puts a new value, a copy, or with `isMove` the value itself.
 * @type {(draft: Draft, spot: Spot | undefined, value: Json | Value, isMove?: boolean) => Value | void}
 */
export function place(draft, spot, value, isMove = false) {
  if (!spot) {
    return tell("That does not fit there: a state goes among states, and a node into a tree");
  }
  const {owner, key, index} = spot;
  const shape = shapeWithin(owner.shape, key);
  const isWritten = value instanceof Value;
  const [from, oldName] = isWritten ? [value.parent, value.key] : [];
  const keepsName = isMove && oldName && (from === owner.get(key) || !owner.get(key)?.get(oldName));
  const name = shape?.values === undefined ? null : !shape.declares ? (keepsName ? oldName : "else")
    : keepsName ? oldName : freshName(oldName ?? stemFor(key));
  /** @type {(collection: Value, at: number, label: string | null) => Value} */
  const enter = (collection, at, label) => (isWritten && isMove
    ? draft.move(value, collection, at - Number(from === collection && value.index < at), label)
    : draft.add(collection, at, label, value));
  const placed = keepingInitial(draft, owner, () => {
    const section = owner.get(key);
    if (!isWritten && (!section || shape?.unit)) {
      const made = draft.set(owner, key, shape?.unit ? value : name ? {[name]: value} : [value]);
      return shape?.unit ? made : made.items[0];
    }
    if (section || shape?.unit) {
      return section ? enter(section, index, name) : enter(owner, owner.items.length, key);
    }
    /* What comes from a file keeps its text only if it goes beside something. */
    const made = draft.set(owner, key, blankOf(shape, "placeholders"));
    const entered = enter(made, 1, name);
    draft.remove(made.items[0]);
    return entered;
  });
  if (isMove && from && from !== placed.parent) {
    tidy(draft, from, oldName ?? null);
  } else if (isWritten && !isMove) {
    makeDistinct(draft, placed);
  }
  return isNode(placed) ? fitToParent(draft, placed) : placed;
}

/** @type {(draft: Draft, copy: Value) => Value} */
function makeDistinct(draft, copy) {
  ["was", "c_name"].forEach((key) => draft.remove(copy.get(key)));
  if (copy.get("name")) {
    draft.set(copy, "name", freshName(copy.get("name")?.text ?? ""));
  }
  return copy;
}

/** @type {(draft: Draft, value: Value) => Value | void} */
export function duplicate(draft, value) {
  const key = value.key === null ? null : freshName(value.key);
  return isState(value) || isNode(value) ? place(draft, spotFor(draft, isNode(value), value, 1), value)
    : makeDistinct(draft, draft.add(/** @type {Value} */ (value.parent), value.index + 1, key, value));
}

/** @type {(draft: Draft, value: Value, offset: number) => Value} */
export function reorder(draft, value, offset) {
  const parent = /** @type {Value} */ (value.parent);
  return parent.items[value.index + offset]
    ? keepingInitial(draft, parent.parent ?? parent, () => draft.move(value, parent, value.index + offset, value.key)) : value;
}

/** @type {(draft: Draft, node: Value, kind: string) => Value} */
export function wrapNode(draft, node, kind) {
  const wrapper = draft.wrap(node, kind, true);
  /* These are about its place in its parent. */
  for (const value of node.items.filter(({key}) => key === "score" || key === "weight")) {
    draft.move(value, wrapper, 0, value.key);
  }
  fitToParent(draft, node);
  return wrapper;
}

/** @type {(draft: Draft, state: Value) => Value} */
export function wrapState(draft, state) {
  const [name, group] = [state.key ?? "", freshName("group")];
  const outer = draft.rekey(draft.wrap(draft.wrap(state, name, false), "states", false), group);
  initialsOf(ownerOf(outer), name).forEach((target) => draft.put(target.path, group));
  return outer;
}

/**
 * A body that is there already becomes the first layer.
 * @type {(draft: Draft, unit: Value) => Value | void}
 */
export function addLayer(draft, unit) {
  const owner = draft.holderOf(unit);
  const body = bodyOf(owner);
  if (unit.parent?.key === "layers" && body?.key !== "layers") {
    return place(draft, beside(unit, 1), {});
  }
  if (body?.key && body.key !== "layers") {
    const layer = draft.wrap(body, body.key, false);
    draft.rekey(draft.wrap(layer, freshName("main"), false), "layers");
    owner.items.filter(({key}) => key === "initial" || key === "history").forEach((own) => draft.move(own, layer, 0, own.key));
  }
  return place(draft, endOf(owner, "layers"), {});
}

/**
 * Another body, or another form of a curve. What it holds stays if the new kind takes the same.
 * @type {(draft: Draft, owner: Value, old: Value | undefined, kind: string) => void}
 */
export function changeKind(draft, owner, old, kind) {
  const shape = shapeWithin(owner.shape, kind);
  const children = old && holdsUnits(old.shape) ? old.items : [];
  if (old && old.shape === shape && old.key !== "switch" && kind !== "switch") {
    draft.rekey(old, kind);
    children.filter(isNode).forEach((child) => fitToParent(draft, child));
  } else if (old?.kind === "list" && language.curveForms.includes(kind) && shape?.items !== undefined) {
    const points = old.items.map((key) => [(key.get("at") ?? key.items[0]).text, (key.get("value") ?? key.items[1]).text]);
    draft.set(owner, kind, points.map(([at, value]) => (kind === "keys" ? {at, value} : [at, value])));
    draft.remove(old);
  } else {
    const body = Object.entries(kind ? bodyFor(owner.shape, kind) : {});
    const gone = [old, old?.key === "switch" ? owner.get("cases") : undefined];
    const made = body.map(([key, value]) => draft.set(owner, key, value));
    gone.forEach((value) => draft.remove(value));
    made[0]?.items.filter(isNode).forEach((child) => fitToParent(draft, child));
  }
  if (old?.key === "states") {
    ["initial", "history"].forEach((key) => draft.remove(owner.get(key)));
  }
}

/* ---- Transitions ---- */

/**
 * The name if that is enough from the source, and else the path.
 * @type {(draft: Draft, source: Value, target: Value) => string}
 */
export function addressOf(draft, source, target) {
  const units = [...draft.roots, ...draft.declared("parts")].flatMap(unitsIn);
  const namesakes = units.filter((unit) => unit !== target && unit.parent && nameOf(unit)?.text === target.key);
  const isNearest = ownerOf(target) === source ||
    (target.parent === source.parent && !namesakes.some((unit) => ownerOf(unit) === source));
  return namesakes.length === 0 || isNearest ? target.key ?? ""
    : target.lineage.filter((unit) => isState(unit) || isNode(unit)).flatMap((unit) =>
      nameOf(unit)?.text ?? []).reverse().join(".");
}

/**
 * Gives the path of its condition.
 * @type {(draft: Draft, source: Value, keys: Record<string, Json>) => import("./document.js").Path}
 */
export const addTransition = (draft, source, keys) =>
  [...draft.put([...source.path, "transitions", source.get("transitions")?.items.length ?? 0], keys), "when"];

/** @type {(machine: Value | undefined, name: string | null) => Value[]} */
function initialsOf(machine, name) {
  const initial = machine?.get("initial");
  return initial ? [initial, ...initial.items.flatMap((entry) => entry.get("to") ?? [])].filter(({text}) => text === name) : [];
}

/**
 * Of several entries, the last is the one without a condition.
 * @type {(draft: Draft, state: Value) => Value}
 */
export function makeInitial(draft, state) {
  const machine = /** @type {Value} */ (ownerOf(state));
  const initial = machine.get("initial");
  initial ? draft.put((initial.items.at(-1)?.get("to") ?? initial).path, state.key ?? "")
    : draft.add(machine, state.parent?.index ?? 0, "initial", state.key ?? "");
  return state;
}

/* ---- Removing ---- */

/**
 * After an entry has left a collection: one that is now empty goes too, as does a node without children.
 * @type {(draft: Draft, collection: Value, key: string | null) => void}
 */
function tidy(draft, collection, key) {
  const owner = collection.parent;
  if (owner && collection.key === "states") {
    initialsOf(owner, key).forEach((target) => discard(draft, target.key === "to" ? target.parent ?? target : target));
  }
  if (owner && collection.items.length === 0 && !collection.shape?.unit && !collection.parent?.shape?.declares) {
    discard(draft, isNode(owner) && holdsUnits(collection.shape) ? owner : collection);
    draft.remove(collection.key === "states" && !isNode(owner) ? owner.get("history") : undefined);
  }
}

/** @type {(draft: Draft, value: Value) => void} */
function discard(draft, value) {
  const {parent} = value;
  if (parent?.items.includes(value)) {
    draft.remove(value);
    tidy(draft, parent, value.key);
  }
}

/**
 * A state takes with it the transitions that lead into it. Gives what is nearest.
 * @type {(draft: Draft, value: Value) => Value}
 */
export function remove(draft, value) {
  const {diagram, version} = editor.view;
  const {path, lineage, parent, index} = value;
  const figures = diagram?.version === version && isUnit(value) ? diagram.figures : [];
  const units = figures.filter(({id}) => id[0] === "u");
  const ways = figures.filter(({at, target = -1}) => units[target] && holds(path, units[target].at) && !holds(path, at))
    .flatMap(({at, target = -1}) => {
      const way = draft.at(at);
      return way && way.get("to")?.text.split(".").pop() === units[target].at.at(-1) ? [way] : [];
    });
  [...ways, value].forEach((each) => discard(draft, each));
  const sibling = parent && (isSection(parent.shape) || holdsUnits(parent.shape) && !isUnit(parent))
    && (parent.items[index] ?? parent.items[index - 1]);
  return sibling || (lineage.find((each) => each.lineage.every((inner) => inner.index >= 0)) ?? value);
}
