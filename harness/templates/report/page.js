"use strict";

// This file comes first in the page's one script, and the others use these names.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const cards = all(".card");

function setUpCopying() {
  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      // Some browsers have no clipboard for a file, or for a page served without TLS.
      const supply = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
      };
      document.addEventListener("copy", supply);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", supply);
      return copied;
    }
  }

  // Each button follows the command or the link that it copies.
  for (const button of all(".card button")) button.hidden = false;
  const labels = new Map();
  document.addEventListener("click", async ({ target: button }) => {
    if (!button.matches(".card button")) return;
    const source = button.previousElementSibling;
    if (!labels.has(button)) labels.set(button, button.textContent);
    button.textContent = (await copy(source.href ?? source.textContent)) ? "Copied" : "Not copied";
    setTimeout(() => (button.textContent = labels.get(button)), 2000);
  });
}

function setUpTheme() {
  const root = document.documentElement;
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const other = () => ((root.dataset.theme ? root.dataset.theme === "dark" : system.matches) ? "light" : "dark");
  const label = () => (button.textContent = other() === "dark" ? "Dark theme" : "Light theme");
  // Where a browser refuses storage, the choice lasts as long as the page.
  function withStorage(action) {
    try {
      return action(localStorage);
    } catch {
      return null;
    }
  }
  const chosen = withStorage((storage) => storage.getItem("conform-theme"));
  if (chosen) root.dataset.theme = chosen;
  button.addEventListener("click", () => {
    root.dataset.theme = other();
    withStorage((storage) => storage.setItem("conform-theme", root.dataset.theme));
    label();
  });
  system.addEventListener("change", label);
  label();
}

setUpCopying();
setUpTheme();
byId("controls").hidden = false;
