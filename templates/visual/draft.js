/* The steps of one gesture. The server's library of edits makes them; here they only keep the tree
 * in step, so that each later step finds its way. */
import {Files, Value} from "./document.js";

/** @typedef {import("./document.js").Path} Path */
/** @typedef {string | number | boolean | object} Json */

/** @type {(json: Json, key: string | null) => import("./document.js").Written} */
const writtenOf = (json, key) => (typeof json !== "object" ? ["scalar", key, String(json), 0, 0, []]
  : [Array.isArray(json) ? "list" : "map", key, "", 0, 0,
    Object.entries(json).map(([name, item]) => writtenOf(item, Array.isArray(json) ? null : name))]);

/** @type {(value: Value) => Json} */
export const jsonOf = ({kind, text, items}) => (kind === "list" ? items.map(jsonOf)
  : kind === "map" ? Object.fromEntries(items.map((item) => [item.key, jsonOf(item)])) : text);

/**
 * The names of what this page has added.
 * @type {Set<string>}
 */
export const newNames = new Set();

export class Draft extends Files {
  /** @param {{root: import("./document.js").Written | null}[]} files */
  constructor(files) {
    super(files);
    /** @type {object[]} */
    this.steps = [];
  }

  /**
   * A value from a file is copied with its comments.
   * @type {(collection: Value, index: number, key: string | null, value: Json | Value) => Value}
   */
  add(collection, index, key, value) {
    const isCopy = value instanceof Value;
    this.steps.push({verb: "add", at: collection.path, index, key, ...isCopy ? {source: value.path} : {value}});
    const added = new Value(writtenOf(isCopy ? jsonOf(value) : value, key), collection, collection.file);
    collection.items.splice(index, 0, added);
    return added;
  }

  /** @type {(map: Value, key: string, value: Json) => Value} */
  set(map, key, value) {
    this.steps.push({verb: "set", at: map.path, key, value});
    const made = new Value(writtenOf(value, key), map, map.file);
    map.items.splice(map.get(key)?.index ?? map.items.length, 1, made);
    return made;
  }

  /**
   * Sets what a path leads to, and makes whatever is missing on the way.
   * @type {(path: Path, value: Json) => Path}
   */
  put(path, value) {
    const found = this.nearest(path);
    const [step, ...rest] = path.slice(found.lineage.length);
    const nested = rest.reduceRight((inner, each) => (typeof each === "number" ? [inner] : {[each]: inner}), value);
    if (step === undefined) {
      this.steps.push({verb: "set", at: path, value});
    } else if (typeof step === "number") {
      this.add(found, step, null, nested);
    } else {
      this.set(found, step, nested);
    }
    return path;
  }

  /** @param {Value | undefined} value */
  remove(value) {
    if (value) {
      this.steps.push({verb: "remove", at: value.path});
      value.parent?.items.splice(value.index, 1);
    }
  }

  /**
   * It ends up at the index. In its own place, this changes just its key.
   * @type {(value: Value, collection: Value, index: number, key: string | null) => Value}
   */
  move(value, collection, index, key) {
    this.steps.push({verb: "move", source: value.path, at: collection.path, index, key});
    value.parent?.items.splice(value.index, 1);
    collection.items.splice(index, 0, Object.assign(value, {parent: collection, key}));
    return value;
  }

  /** @type {(value: Value, key: string) => Value} */
  rekey(value, key) {
    return this.move(value, /** @type {Value} */ (value.parent), value.index, key);
  }

  /**
   * Gives the new mapping. Its key holds the value, or a list of it.
   * @type {(value: Value, key: string, isList: boolean) => Value}
   */
  wrap(value, key, isList) {
    this.steps.push({verb: "wrap", at: value.path, key});
    const wrapper = new Value(writtenOf({[key]: isList ? [] : {}}, value.key), value.parent, value.file);
    const holder = isList ? wrapper.items[0] : wrapper;
    value.parent?.items.splice(value.index, 1, wrapper);
    holder.items = [Object.assign(value, {parent: holder, key: isList ? null : key})];
    return wrapper;
  }

  /** @type {(value: Value, name: string) => void} */
  rename(value, name) {
    const isKey = value.parent?.shape?.declares && value.key !== null;
    const isNew = newNames.has(isKey ? value.key ?? "" : value.text);
    isNew && newNames.add(name);
    this.steps.push({verb: "rename", at: value.path, key: name, isNew});
    value.key = isKey ? name : value.key;
  }
}
