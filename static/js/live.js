// Public pages: they keep themselves up to date, search as you type, and mark followed players.
// All of it is extra: the pages work without it.
"use strict";

const PATIENCE_MS = 15000;

// Makes `old` look like `fresh` by changing only what differs, so that scroll, focus,
// selection, open details and typing all stay.
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const readers = (name) => name === "open" && old.matches("details");
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !readers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !readers(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(parent, fresh) {
  const wanted = [...fresh.childNodes];
  const key = (node) => node.nodeName + "#" + (node.getAttribute?.("id") || node.dataset?.entrant || "");
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (!spare.has(key(node))) spare.set(key(node), []);
    spare.get(key(node)).push(node);
  }
  const kept = wanted.map((node) => spare.get(key(node))?.shift());
  for (const nodes of spare.values()) nodes.forEach((node) => node.remove());
  let next = parent.firstChild;
  wanted.forEach((node, index) => {
    const child = kept[index] || node;
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
    if (child !== node) morph(child, node);
  });
}

// The page at that address; null if it is unchanged. Throws unless the site answers.
async function fetchPage(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout?.(PATIENCE_MS) });
  if (response.status === 204) return null;
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.querySelector("#offline, #live")) throw new Error("The wifi's own page answered");
  return page;
}

function update(page, selector) {
  const focused = document.activeElement;
  for (const old of document.querySelectorAll(selector)) {
    const fresh = page.getElementById(old.id);
    if (fresh) morph(old, fresh);
  }
  // A row that moved up the table took the focus with it.
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

let pollTimer;
let polling = false;

function schedulePoll() {
  const every = document.getElementById("live")?.getAttribute("hx-trigger").match(/\d+/);
  clearTimeout(pollTimer);
  if (every) pollTimer = setTimeout(poll, every[0] * 1000);
}

async function poll() {
  const live = document.getElementById("live");
  if (!live || polling || document.hidden || window.htmx) return;
  polling = true;
  try {
    const page = await fetchPage(live.getAttribute("hx-get"));
    showOffline(false);
    if (page?.getElementById("live")) update(page, "#live, [data-fresh]");
    else if (page) location.reload(); // it has gone
  } catch {
    showOffline(true);
  }
  polling = false;
  schedulePoll();
}

function searchAsYouType(form) {
  let timer;
  let latest;
  async function search() {
    const address = (latest = form.action + "?" + new URLSearchParams(new FormData(form)));
    try {
      const page = await fetchPage(address);
      showOffline(false);
      if (address === latest) update(page, "#matches, #found");
    } catch {
      showOffline(true);
    }
  }
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, 200);
  });
}

function markFollowed() {
  const ids = document.cookie.match(/(?:^|; )following="?([\d.]+)/)?.[1].split(".") || [];
  const links = ids.map((id) => `[data-entrant="${id}"], [href$="/players/${id}/"], [href$="/teams/${id}/"]`);
  if (!ids.length || !CSS.supports("selector(:has(a))")) return;
  const sheet = document.styleSheets[0];
  const rule = `@media screen { tr:is(${links}, :has(${links})) { background: var(--mark) !important; font-weight: 600 } }`;
  sheet.insertRule(rule, sheet.cssRules.length);
}

document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
addEventListener("offline", () => showOffline(Boolean(document.getElementById("live"))));
document.querySelectorAll("form[data-search]").forEach(searchAsYouType);
markFollowed();
schedulePoll();
