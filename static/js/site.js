// What every page needs beyond htmx. Public pages work without it.
"use strict";

const isPoll = (event) => event.detail.elt.id === "live";
let toastTimer;

function toast(text) {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), 8000);
}

function showOffline(lost) {
  document.getElementById("offline").hidden = !lost;
}

function isTypingIn(element) {
  const focused = document.activeElement;
  return element.contains(focused) && focused.matches("input, select, textarea");
}

document.addEventListener("htmx:configRequest", (event) => {
  const token = document.querySelector("[name=csrfmiddlewaretoken]");
  if (token && event.detail.verb !== "get") event.detail.headers["X-CSRFToken"] = token.value;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event) && document.hidden) event.preventDefault();
});

document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, target } = event.detail;
  if (target.id === "live" && event.detail.requestConfig.verb === "get" && isTypingIn(target)) {
    event.detail.shouldSwap = false;
  }
  // A 409 or 422 in HTML is the form again, with its errors; in plain text it is a message.
  const html = (xhr.getResponseHeader("Content-Type") || "").startsWith("text/html");
  if (html && (xhr.status === 409 || xhr.status === 422)) {
    event.detail.shouldSwap = true;
    event.detail.isError = false;
  }
});

// htmx replaces a live element whole, so what the reader had scrolled or opened is put back.
let restoreView;

document.addEventListener("htmx:beforeSwap", (event) => {
  if (event.detail.target.id !== "live" || event.detail.requestConfig.verb !== "get") return;
  const all = (selector) => [...document.querySelectorAll(`#live ${selector}`)];
  const key = (element, index) => element.id || index;
  const scrolled = new Map(all(".frame").map((frame, i) => [key(frame, i), frame.scrollLeft]));
  const opened = new Map(all("details").map((details, i) => [key(details, i), details.open]));
  restoreView = () => {
    all(".frame").forEach((frame, i) => (frame.scrollLeft = scrolled.get(key(frame, i)) ?? 0));
    all("details").forEach((details, i) => (details.open = opened.get(key(details, i)) ?? details.open));
  };
});

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target.id === "live") restoreView?.();
  restoreView = null;
});

document.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, failed } = event.detail;
  const unreachable = xhr.status === 0 || xhr.status >= 500;
  if (isPoll(event)) return showOffline(unreachable);
  const plain = (xhr.getResponseHeader("Content-Type") || "").startsWith("text/plain");
  if (failed && plain) toast(xhr.responseText);
  else if (failed) toast(document.getElementById("toast").dataset.unsent);
});

// Not on every request without an answer, since a newer one may have replaced it on purpose.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    if (!isPoll(event)) toast(document.getElementById("toast").dataset.unsent);
  });
}

document.addEventListener("visibilitychange", () => {
  const live = document.getElementById("live");
  if (live && !document.hidden) window.htmx?.trigger(live, "refresh");
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm || event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
  event.target.closest("[data-select]")?.select();
});

// The foot of every sheet names the tournament and the revision (see @page in site.css).
addEventListener("beforeprint", () => {
  const revised = document.getElementById("revised");
  const text = revised ? `${revised.dataset.about} · ${revised.textContent}` : document.title;
  document.documentElement.style.setProperty("--foot", JSON.stringify(text));
});

for (const current of document.querySelectorAll(":is(.tabs, .rounds) > [aria-current]")) {
  const strip = current.parentElement;
  strip.scrollLeft = current.offsetLeft - (strip.clientWidth - current.offsetWidth) / 2;
}
