/* The switches, sliders and buttons that stand in for the game. Each makes a step of a scenario. */
import {find, make, setChildren} from "../picture/dom.js";
import {formatValue} from "../picture/numbers.js";
import {makeField} from "./field.js";
import {button} from "./menu.js";
import {ask, editor, tell} from "./server.js";

/**
 * @typedef {object} Knob
 * @property {string} name
 * @property {string | null} doc
 * @property {string[]} was
 * @property {string} role `variable`, `trigger`, an event's `value`, a `pointer` or its `field`,
 *   `query`, `task`, `action` or `preset`.
 * @property {string} [call] An event as it is raised, with the names of its values in braces.
 * @property {string} type
 * @property {string[]} [members]
 * @property {number[]} [range]
 *
 * @typedef {{version: number, load: string, knobs: Knob[], phases: string[], step: number}} Agent
 * @typedef {string | Record<string, any>} Step
 */

const LOADS = {adapted: "The agent goes on, as far as the edit allows", refused: "The agent has started afresh"};

/**
 * A slider reaches a little beyond the numbers that stand beside the name in the definition.
 * @type {(knob: Knob, value: number) => {min: number, max: number, step: number}}
 */
function scaleOf({name, type, range = [-Infinity, Infinity]}, value) {
  const constants = new Map(editor.files.declared("constants").map((each) => [each.key, (each.get("value") ?? each).text]));
  const numbers = editor.view.files.flatMap(({text}) => text.split(/\n|,|\band\b|\bor\b/))
    .map((phrase) => phrase.match(/-?[\p{L}\p{N}_.]+/gu) ?? []).filter((words) => words.includes(name))
    .flatMap((words) => words.map((word) => Number(constants.get(word) ?? word))).filter(Number.isFinite);
  const reach = Math.max(...numbers.map((x) => Math.abs(x) * 1.2), Math.abs(value), type === "float" || type === "fixed" ? 1
    : 10);
  const max = [1, 2, 5, 10].map((n) => n * 10 ** Math.floor(Math.log10(reach))).find((n) => n >= reach) ?? reach;
  return {min: Math.max(Math.min(value, ...numbers) < 0 ? -max : 0, range[0]), max: Math.min(max, range[1]),
    step: type === "integer" ? 1 : 10 ** Math.floor(Math.log10(max / 100))};
}

/**
 * A control, and a way to show a value in it as a trace writes that.
 * @type {(knob: Knob, write: (value: string) => void) => [HTMLElement[], (value: string) => void]}
 */
function controlOf(knob, write) {
  const {name, role, type, members} = knob;
  const label = {"aria-label": name, "data-knob": name};
  const words = role === "task" ? ["running", "success", "failure"] : role === "pointer" ? ["null", "a record"]
    : type === "foreign" ? ["null", "a", "b", "c"] : members;
  if (words) {
    const list = make("select", label, ...words.map((word) => make("option", {}, word)));
    list.addEventListener("change", () => write(list.value));
    return [[list], (value) => (list.value = value.startsWith("0x") ? String.fromCharCode(Number(value)) : value)];
  }
  if (type === "bool") {
    const box = make("input", {...label, type: "checkbox", role: "switch"});
    box.addEventListener("change", () => write(String(box.checked)));
    return [[box], (value) => (box.checked = value === "true")];
  }
  const unit = type === "duration" ? "s" : "";
  const [slider, field] = [make("input", {type: "range", "aria-label": name}),
    makeField(label, "", (text) => text && write(text))];
  slider.addEventListener("input", () => write(slider.value + unit));
  return [[field, slider], (value) => {
    const number = parseFloat(value) / (value.endsWith("us") ? 1e6 : 1);
    if (!slider.max || number > Number(slider.max) || number < Number(slider.min)) {
      Object.assign(slider, scaleOf(knob, number));
    }
    slider.value = slider.matches(":active") ? slider.value : String(number);
    if (field.value === field.defaultValue) {
      field.value = field.defaultValue = formatValue(value);
    }
  }];
}

/** @type {(knob: Knob, value: string) => Step} */
const stepFor = ({name, role}, value) => (role === "preset" ? {preset: value}
  : {[role === "task" || role === "query" ? "hooks" : "set"]: {[name]: value === "a record" ? {} : value}});

export class Desk {
  constructor() {
    this.version = 0;
    this.step = 1;
    this.hasRun = false; /* since the last input or build */
    /** @type {Knob[]} */ this.knobs = [];
    /** @type {Step[]} Not yet sent. */ this.waiting = [];
    /** @type {Step[]} */ this.played = [];
    /** @type {Record<string, string>} What was given to all but variables. */ this.answers = {};
    /** @type {Record<string, string>} What events are raised with. */ this.values = {};
    /** @type {Record<string, string>} The variables as they began. */ this.first = {};
    /** @type {Map<string, (value: string) => void>} */ this.shows = new Map();
    /** @type {string[]} */ this.active = [];
    setChildren(find("#desk"), [make("p", {class: "muted"}, "Building the agent…")]);
  }

  /** @param {number} ticks */
  run(ticks) {
    if (ticks > 0) {
      this.waiting.push({run: ticks + " ticks"});
    }
  }

  /**
   * Shows the variables as the agent has them, and notes what is active.
   * @param {import("../picture/recording.js").Recording} recording
   */
  observe(recording) {
    const isBusy = this.waiting.some((step) => typeof step === "string" || !step.run);
    recording.definition.variables.forEach(({name}, i) => {
      const value = recording.valueAt(i, Infinity);
      this.first[name] = this.first[name] ?? value;
      !isBusy && this.shows.get(name)?.(value);
    });
    const units = recording.activeUnits(Infinity).map((unit) => recording.definition.units[unit].path)
      .filter((path, i) => i > 0 && !/[ /:]/.test(path));
    this.active = units.filter((path) => !units.some((other) => other.startsWith(path + ".")));
  }

  /**
   * After each run, the states that it has led to are expected. Steps that follow each other are merged.
   * @param {Step[]} steps
   */
  record(steps) {
    for (const step of steps) {
      const last = /** @type {Record<string, any> | undefined} */ (this.played.at(-1));
      const [key] = Object.keys(step);
      if (typeof step !== "string" && last?.[key] && key === "run") {
        last.run = parseInt(last.run) + parseInt(step.run) + " ticks";
      } else if (typeof step !== "string" && last?.[key] && (key === "set" || key === "hooks")) {
        Object.assign(last[key], step[key]);
      } else {
        this.played.push(...step === steps[0] ? this.expectation() : [], structuredClone(step));
      }
      this.hasRun = key === "run";
    }
  }

  expectation() {
    return this.hasRun && this.active.length > 0 ? [{expect: {in: this.active.length > 1 ? this.active : this.active[0]}}] : [];
  }

  /**
   * A new build. What was played follows renames, and no longer says what it expected of the old one.
   * @param {Agent} agent
   */
  meet({version, load, knobs, phases, step}) {
    /** @param {string} old */
    const nameNow = (old) => knobs.find(({name, was}) => name === old || was.includes(old))?.name;
    /** @param {Record<string, any>} values */
    const follow = (values) => Object.fromEntries(Object.entries(values).flatMap(([name, value]) =>
      (nameNow(name) ? [[nameNow(name), value]] : [])));
    /** @type {(step: any) => Step[]} */
    const carry = (old) => (old.set ? [{set: follow(old.set)}] : old.hooks ? [{hooks: follow(old.hooks)}]
      : old.raise ? (nameNow(old.raise.split("(")[0]) ? [{raise: old.raise.replace(/[^(]+/, nameNow)}] : [])
        : old.expect || (old.phase && !phases.includes(old.phase)) ? [] : [old]);
    Object.assign(this, {version, knobs, step, hasRun: false, first: follow(this.first), answers: follow(this.answers),
      played: this.played.flatMap(carry), waiting: this.waiting.flatMap(carry)});
    /* The new process knows nothing of what the old one was told to answer. */
    this.waiting.unshift(...this.repeat(knobs));
    load in LOADS && tell(LOADS[/** @type {"adapted"} */ (load)], false);
    this.shows.clear();
    /** @type {(title: string, rows: HTMLElement[]) => HTMLElement | null} */
    const section = (title, rows) => (rows.length ? make("section", {class: title.toLowerCase()}, make("h2", {}, title),
      ...rows) : null);
    /** @param {string[]} wanted */
    const rowsOf = (...wanted) => knobs.filter(({role}) => wanted.includes(role)).map((knob) => this.rowOf(knob));
    const title = make("input", {type: "text", id: "scenario-title", placeholder: "A title",
      "aria-label": "The scenario's title"});
    setChildren(find("#desk"), [
      section("Tuning", rowsOf("preset")), section("Triggers", rowsOf("trigger", "value")),
      section("Variables", rowsOf("variable", "pointer", "field")),
      section("Tasks", rowsOf("task")), section("Queries", rowsOf("query")),
      section("Calls", [...phases.map((phase) => button({}, () => this.waiting.push({phase}), phase)),
        button({}, () => this.waiting.push("restart"), "restart")]),
      section("Scenario", [title, button({id: "save-scenario"}, () => this.save(title.value.trim()),
        "Save what was played")]),
    ]);
  }

  /**
   * The steps that give these what they were last given.
   * @param {Knob[]} knobs
   */
  repeat(knobs) {
    return knobs.filter(({name, members}) => name in this.answers && (!members || members.includes(this.answers[name])))
      .map((knob) => stepFor(knob, this.answers[knob.name]));
  }

  /** @param {Knob} knob */
  rowOf(knob) {
    const {name, doc, role} = knob;
    if (role === "trigger") {
      const raise = () => knob.call?.replace(/\{(.*?)\}/g, (_, value) => this.values[value]) ?? name;
      return button({title: doc ?? "", "data-knob": name}, () => this.waiting.push({raise: raise()}), name);
    }
    if (role === "value") {
      const [inputs, showValue] = controlOf(knob, (value) => showValue(this.values[name] = value));
      showValue(this.values[name] = restingAnswer(knob));
      return make("div", {class: "knob", title: doc ?? ""}, make("span", {}, name), ...inputs);
    }
    const [controls, show] = controlOf(knob, (value) => {
      this.waiting.push(stepFor(knob, value),
        ...this.repeat(this.knobs.filter((other) => role === "pointer" && other.name.startsWith(name + "."))));
      if (role !== "variable") {
        show(this.answers[name] = value);
      }
    });
    role === "variable" ? this.shows.set(name, show) : show(this.answers[name] ?? restingAnswer(knob));
    const endings = role !== "task" ? [] : [["success", "✓"], ["failure", "✗"]].map(([status, sign]) =>
      button({class: status, title: `Answer ${status} once`, "aria-label": `${name}: ${status} once`},
        () => this.waiting.push({hooks: {[name]: [status, this.answers[name] ?? "running"]}}), sign));
    return make("div", {class: "knob", title: doc ?? ""}, make("span", {}, name), ...controls, ...endings);
  }

  /** @param {string} title */
  async save(title) {
    /** @param {string} role */
    const named = (role) => this.knobs.filter((knob) => knob.role === role);
    /** @type {(key: string, entries: string[][]) => Step[]} */
    const stepOf = (key, entries) => (entries.length ? [{[key]: Object.fromEntries(entries)}] : []);
    const {refusal, file, failure} = await ask("scenario", {
      title,
      afresh: {
        before: ["restart", ...stepOf("set", named("variable").map(({name}) => [name, this.first[name]])),
          ...stepOf("set", named("pointer").map(({name}) => [name, "null"])),
          ...stepOf("hooks", named("query").map((knob) => [knob.name, restingAnswer(knob)]))],
        seed: [{seed: 0}], step: [{step: "16667us"}], preset: named("preset").map(() => ({preset: "default"})),
      },
      steps: [...stepOf("hooks", named("task").map(({name}) => [name, "running"])), ...this.played, ...this.expectation()],
    });
    tell(refusal ?? `Saved in \`${file}\`, where it ${failure ? "fails: " + failure : "passes"}`, Boolean(refusal ?? failure));
  }
}

/** @param {Knob} knob */
const restingAnswer = ({role, type, members}) =>
  (role === "task" ? "running" : members?.[0] ?? {bool: "false", duration: "0s", foreign: "null"}[type] ?? "0");
