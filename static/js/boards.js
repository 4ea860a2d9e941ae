// Result entry by tap and by key, and other arbiters' results merged in row by row.
"use strict";

(() => {
  const list = document.getElementById("boards");
  if (!list) return;
  const more = document.getElementById("more");
  const KEYS = {
    1: "1-0", "=": "1/2-1/2", 5: "1/2-1/2", 0: "0-1",
    "+": "+-", "-": "-+", Delete: "clear", Backspace: "clear",
  };
  const rows = () => [...list.children];
  const urlOf = (row) => `${list.dataset.games}${row.id.replace("game-", "")}/`;
  const sides = (row) => [...row.querySelectorAll(".side")].map((side) => side.textContent);
  const inputs = (row) => [...row.querySelectorAll("input")];
  const edited = (row) => inputs(row).some((input) => input.value !== input.defaultValue);
  const shown = (row) => outbox.read()[urlOf(row)]?.outcome ?? row.dataset.outcome;

  function enter(row, choice, insist = false) {
    let outcome = choice === "clear" ? "" : choice;
    if (choice === "unrated") outcome = `${shown(row).replace(" unrated", "")} unrated`;
    if (choice === "score") {
      const wrong = inputs(row).find((input) => !/^\d+$/.test(input.value.trim()));
      inputs(row).forEach((input) => input.setCustomValidity(""));
      if (wrong) {
        wrong.setCustomValidity(outbox.words.badScore);
        return wrong.reportValidity();
      }
      outcome = inputs(row).map((input) => Number(input.value)).join(":");
    }
    outbox.put(urlOf(row), {
      outcome,
      seen: row.dataset.outcome,
      more: insist ? { insist } : {},
      sign: outcome.replaceAll("1/2", "½") || "–",
      game: sides(row).join(" – "),
      page: `${location.pathname}#${row.id}`,
    });
    row.querySelector(".question")?.remove();
    return true;
  }

  function focusOn(row) {
    const input = row?.querySelector("input");
    (input || row)?.focus();
    input?.select();
  }

  function neighbour(row, step) {
    const visible = rows().filter((each) => each === row || each.offsetParent);
    return visible[visible.indexOf(row) + step];
  }

  // Swaps a row for the server's, keeping the focus where it was.
  function replace(row, fresh) {
    const place = [row, ...row.querySelectorAll("input, button")].indexOf(document.activeElement);
    row.replaceWith(fresh);
    htmx.process(fresh);
    const again = [fresh, ...fresh.querySelectorAll("input, button")][place];
    if (place >= 0) (again || fresh).focus({ preventScroll: true });
  }

  function markWaiting() {
    const waiting = outbox.read();
    for (const row of rows()) {
      const item = waiting[urlOf(row)];
      row.querySelector(".pending")?.remove();
      row.classList.toggle("unsent", Boolean(item) && !["sending", "question"].includes(item.state));
      if (!item || item.state === "question") continue;
      const mark = Object.assign(document.createElement("p"), { className: "pending" });
      mark.textContent = `${item.sign} · ${item.reason || outbox.words[item.state]}`;
      row.append(mark);
    }
  }

  function takeHeader(page) {
    for (const id of ["step", "reminders"]) {
      const fresh = page.getElementById(id);
      const old = document.getElementById(id);
      if (fresh && fresh.textContent !== old.textContent) old.replaceWith(fresh);
    }
  }

  // False if the round itself has changed, and not just its results.
  function merge(page) {
    const watched = document.getElementById("watched");
    const fresh = page.getElementById("watched");
    const changed = [...page.querySelectorAll(".board")];
    const same = changed.every((row) => document.getElementById(row.id));
    if (!same || fresh?.dataset.round !== watched.dataset.round) return false;
    let skipped = false;
    for (const theirs of changed) {
      const row = document.getElementById(theirs.id);
      if (Number(theirs.dataset.version) < Number(row.dataset.version)) continue;
      const differs = theirs.dataset.outcome !== row.dataset.outcome;
      if (!differs && theirs.textContent === row.textContent) continue;
      // A row in use keeps what its user saw, so that a clash is asked about and not overwritten.
      const busy = outbox.read()[urlOf(row)] || edited(row) || (more.open && more.row === row.id);
      if (busy) skipped = true;
      else replace(row, theirs);
    }
    if (!skipped) watched.dataset.stamp = fresh.dataset.stamp;
    takeHeader(page);
    return true;
  }

  list.addEventListener("click", (event) => {
    const row = event.target.closest(".board");
    const button = event.target.closest("button:not([hx-post])");
    if (event.target.closest("[data-drop]") || button?.value === "drop") {
      outbox.drop(urlOf(row));
      if (button) row.querySelector(".question").remove();
    } else if (button?.value === "more") {
      more.row = row.id;
      more.querySelector("h2").textContent = sides(row).join(" – ");
      for (const name of more.querySelectorAll("[data-absent]")) {
        name.textContent = sides(row)[name.dataset.absent];
      }
      const unrated = more.querySelector("[value=unrated]");
      if (unrated) unrated.hidden = !/^[0-9]/.test(shown(row));
      more.returnValue = "";
      more.showModal();
    } else if (button) enter(row, button.value, Boolean(button.closest(".question")));
  });

  more.addEventListener("close", () => {
    if (more.returnValue) enter(document.getElementById(more.row), more.returnValue);
  });

  list.addEventListener("keydown", (event) => {
    const row = event.target.closest(".board");
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const typing = event.target.matches("input");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const choice = !typing && !event.repeat && row.querySelector("[value='1-0']") && KEYS[event.key];
    if (step) focusOn(neighbour(row, step));
    else if (typing && event.key === "Enter") {
      const empty = inputs(row).find((input) => input !== event.target && !input.value);
      if (empty) empty.focus();
      else if (enter(row, "score")) focusOn(neighbour(row, 1));
    } else if (choice) {
      enter(row, choice);
      if (choice !== "clear") focusOn(neighbour(row, 1));
    } else return;
    event.preventDefault();
  });

  document.addEventListener("outbox:changed", markWaiting);
  document.addEventListener("outbox:answered", ({ detail }) => {
    const page = new DOMParser().parseFromString(detail.html, "text/html");
    const fresh = page.querySelector(".board");
    const row = document.getElementById(fresh.id);
    if (!row) return;
    replace(row, fresh);
    takeHeader(page);
  });

  document.addEventListener("desk:changed", (event) => {
    if (merge(event.detail) || rows().some(edited) || more.open) event.preventDefault();
  });

  if (matchMedia("(hover: hover)").matches && !location.hash) {
    const first = list.querySelector(".board:not(.decided)");
    (first?.querySelector("input") || first)?.focus({ preventScroll: true });
  }
})();
