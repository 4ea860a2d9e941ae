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

document.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, failed } = event.detail;
  const unreachable = xhr.status === 0 || xhr.status >= 500;
  if (isPoll(event)) return showOffline(unreachable);
  const plain = (xhr.getResponseHeader("Content-Type") || "").startsWith("text/plain");
  if (failed && plain) toast(xhr.responseText);
  else if (failed || unreachable) toast(document.getElementById("toast").dataset.unsent);
});

document.addEventListener("visibilitychange", () => {
  const live = document.getElementById("live");
  if (live && !document.hidden) htmx.trigger(live, "refresh");
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm || event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) print();
});
