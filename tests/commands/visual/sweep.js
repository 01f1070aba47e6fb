/* Runs in the editor's page. It presses every button of the inspector for each thing in the
 * outline, undoes what that did, and gives a line for each press that went wrong. */
// eslint-disable-next-line no-unused-vars
async function sweep({ask, editor, select}) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = () => editor.view.files[0].text;
  const idle = async () => [await ask("look"), await ask("look")];
  const [before, faults, seen] = [text(), [], new Set()];
  const attempt = async (path, what, press, mustStayValid) => {
    select(path);
    document.querySelector("#toast").replaceChildren();
    press();
    await idle();
    const box = document.querySelector("#inspector [data-field]:focus");
    if (text() === before && box) {
      box.value = box.options?.[1].value ?? "x";
      box.dispatchEvent(box.options ? new Event("change") : new KeyboardEvent("keydown", {key: "Enter"}));
      await idle();
    }
    const error = mustStayValid && editor.view.messages.find(({isError}) => isError)?.text;
    const fault = document.querySelector("#toast .bad")?.textContent ?? (text() === before ? "nothing" : error);
    if (fault) {
      faults.push(`${path.join(".")}, ${what}: ${fault}`);
    }
    while (editor.view.canUndo) {
      await ask("undo");
    }
  };
  const things = all("#outline [data-path], #sheet .arrow[data-path]").map(({dataset}) => JSON.parse(dataset.path));
  for (const path of things.filter((each) => editor.files.at(each))) {
    select(path);
    const {shape, kind} = editor.files.at(path);
    const isNew = (what) => !seen.has(`${shape.number} ${kind} ${what}`) && seen.add(`${shape.number} ${kind} ${what}`);
    const choose = (opener, label) => () => {
      document.querySelector(opener).click();
      all("#menu[open] strong").find(({textContent}) => textContent === label)?.click();
    };
    for (const {textContent: key} of all("#inspector > .chips button").filter((chip) => isNew(chip.textContent))) {
      await attempt(path, key, () => {
        all("#inspector > .chips button").find(({textContent}) => textContent === key).click();
        document.querySelector("#menu[open] button")?.click();
      }, false);
    }
    for (const opener of ["#kind", "#do-node", "#do-wrap"].filter((id) => select(path) ?? all(id + ":enabled").length)) {
      const body = document.querySelector("#kind")?.textContent;
      if ((opener === "#kind" || shape.unit === "node") && isNew(opener + (opener === "#kind" ? body : ""))) {
        document.querySelector(opener).click();
        const labels = all("#menu[open] strong").map(({textContent}) => textContent);
        document.querySelector("#menu").close();
        for (const label of labels) {
          await attempt(path, `${opener} ${label}`, choose(opener, label), opener !== "#kind");
        }
      }
    }
  }
  return {faults, presses: seen.size, isRestored: text() === before};
}
