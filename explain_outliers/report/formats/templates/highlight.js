// Choosing a value highlights the values that it was computed from.
(() => {
  const root = document.currentScript.parentElement;
  const usesAsJson = document.currentScript.previousElementSibling.text;
  const uses = new Map(Object.entries(JSON.parse(usesAsJson)));
  const bar = root.querySelector(".eo-bar");
  const hint = [...bar.childNodes];
  const valuesIn = (element) => [...element.querySelectorAll("[data-cell]")];
  const create = (tag, properties) => Object.assign(document.createElement(tag), properties);
  let chosen = null;

  function choose(value) {
    chosen = value;
    for (const marked of root.querySelectorAll(".eo-chosen, .eo-used")) {
      marked.classList.remove("eo-chosen", "eo-used");
    }
    if (!value) return bar.replaceChildren(...hint);
    // Each part of a document has cells of its own, under the same names.
    const values = valuesIn(value.closest("section"));
    const used = new Set(uses.get(value.dataset.cell));
    for (const other of values) {
      if (other.dataset.cell === value.dataset.cell) other.classList.add("eo-chosen");
      else if (used.has(other.dataset.cell)) other.classList.add("eo-used");
    }
    describe(value.dataset.cell, values);
  }

  // What is highlighted may be pages away, so the bar names it and leads there.
  function describe(cell, values) {
    const used = uses.get(cell);
    bar.replaceChildren(signpost(cell, "eo-chosen", values));
    if (!used) bar.append(" is not worked out on this page.");
    else if (!used.length) bar.append(" comes straight from the data and the options.");
    else bar.append(" is computed from ", ...used.map((name) => signpost(name, "eo-used", values)));
    const keys = used?.length ? "U moves to these. Esc clears." : "Esc clears.";
    bar.append(create("span", { className: "eo-keys", textContent: keys }));
  }

  function signpost(cell, className, values) {
    const places = values.filter((value) => value.dataset.cell === cell);
    const target = places.find((value) => value.matches(".eo-line > math > *")) ?? places[0];
    if (!target) return ` ${cell} `;
    const button = create("button", { type: "button", className, textContent: cell });
    button.addEventListener("click", () => {
      target.scrollIntoView({ block: "center" });
      focusOn(target);
      choose(target);
    });
    return button;
  }

  // Tab stops once in each table or block of working. The arrow keys move within it.
  function focusOn(value) {
    value.closest(".eo-block").querySelector("[tabindex]").removeAttribute("tabindex");
    value.tabIndex = 0;
    value.focus();
  }

  function neighbor(value, key) {
    const values = valuesIn(value.closest(".eo-block"));
    const at = values.indexOf(value);
    if (key === "ArrowUp") return nearestInNextRow(value, values.slice(0, at).reverse());
    if (key === "ArrowDown") return nearestInNextRow(value, values.slice(at + 1));
    const places = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: values.length - 1 };
    return values[places[key]];
  }

  function nearestInNextRow(value, onward) {
    const rowOf = (other) => other.closest("tr, .eo-line");
    const next = onward.find((other) => rowOf(other) !== rowOf(value));
    if (!next) return undefined;
    const left = (other) => other.getBoundingClientRect().left;
    const offset = (other) => Math.abs(left(other) - left(value));
    return valuesIn(rowOf(next)).reduce((a, b) => (offset(b) < offset(a) ? b : a));
  }

  function toggle(value) {
    focusOn(value);
    choose(value === chosen ? null : value);
  }

  root.addEventListener("click", ({ target }) => {
    // A digit is a small thing to hit, so a table's cell with one value counts as that value.
    const inCell = target.closest("td") ? valuesIn(target.closest("td")) : [];
    const value = target.closest("[data-cell]") ?? (inCell.length === 1 ? inCell[0] : null);
    if (value) toggle(value);
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (chosen && bar.contains(document.activeElement)) focusOn(chosen);
    choose(null);
  });

  root.addEventListener("keydown", (event) => {
    const value = event.target.closest("[data-cell]");
    if (!value || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = neighbor(value, event.key);
    if (next) focusOn(next);
    else if (event.key === "Enter" || event.key === " ") toggle(value);
    else if (event.key.toLowerCase() === "u") bar.querySelector(".eo-used")?.focus();
    else return;
    event.preventDefault();
  });

  for (const block of root.querySelectorAll(".eo-block")) {
    block.querySelector("[data-cell]")?.setAttribute("tabindex", "0");
  }
  root.classList.add("eo-live");
  bar.hidden = false;
})();
