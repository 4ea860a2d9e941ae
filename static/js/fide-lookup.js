// Completes the entrant form from the FIDE rating list.
(() => {
  "use strict";
  const PAUSE_MS = 150;
  let timer;
  let latest = 0;

  const boxOf = (element) => element.closest("form")?.querySelector(".fide-lookup");

  function clear(box) {
    clearTimeout(timer);
    latest += 1;
    box.replaceChildren();
  }

  async function search(box, text) {
    const mine = ++latest;
    // Without an answer the form still works by hand.
    const answer = await fetch(`${box.dataset.url}?q=${encodeURIComponent(text)}`).catch(() => null);
    const matches = answer?.ok && !answer.redirected ? await answer.text() : "";
    if (mine === latest) box.innerHTML = matches;
  }

  document.addEventListener("input", ({ target }) => {
    const box = ["name", "fide_id"].includes(target.name) && boxOf(target);
    if (!box) return;
    const text = target.value.trim();
    clearTimeout(timer);
    if (text.length < 2) clear(box);
    else timer = setTimeout(() => search(box, text), PAUSE_MS);
  });

  document.addEventListener("click", ({ target }) => {
    const match = target.closest(".fide-lookup button");
    if (!match) return;
    const fields = match.form.elements;
    for (const [name, value] of Object.entries(match.dataset)) {
      const field = fields.namedItem(name);
      if (field) field.value = value;
    }
    clear(boxOf(match));
    fields.namedItem("name").focus();
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const box = boxOf(target);
    const matches = [...(box?.querySelectorAll("button") ?? [])];
    if (!matches.length || !(box.contains(target) || ["name", "fide_id"].includes(target.name))) return;
    const name = target.form.elements.namedItem("name");
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) {
      event.preventDefault();
      (matches[Math.min(matches.indexOf(target) + step, matches.length - 1)] ?? name).focus();
    } else if (key === "Escape") {
      clear(box);
      name.focus();
    }
  });
})();
