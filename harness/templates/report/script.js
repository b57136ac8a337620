"use strict";

const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const cards = all("details");
const rows = all("tbody tr");
const links = all("a[data-opens]");
const cardsOf = (link) => link?.dataset.opens.split(" ").map((index) => cards[index]) ?? [];

function setUpFilter() {
  const filter = byId("filter");
  const failures = byId("failures");
  const names = all("thead th").map((heading) => heading.textContent);
  const prose = (card) => all("summary, .hint, .summary, h3 span", card).map((part) => part.textContent);

  function tell(id, items) {
    const shown = items.filter((item) => !item.hidden).length;
    if (items.length > 0) byId(id).textContent = shown < items.length ? `${shown} of ${items.length} shown` : "";
  }

  function apply() {
    const words = filter.value.toLowerCase().split(/\s+/);
    const matches = (texts) => words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
    for (const card of cards) card.hidden = !matches(prose(card));
    for (const row of rows) {
      const cells = all("td", row);
      for (const cell of cells) {
        const verdicts = all("span", cell).map((count) => count.textContent);
        const found =
          matches([row.cells[0].textContent, names[cell.cellIndex], ...verdicts]) ||
          cardsOf(cell.querySelector("a")).some((card) => !card.hidden);
        cell.classList.toggle("aside", !found || (failures.checked && !cell.matches(".bad")));
      }
      row.hidden = cells.every((cell) => cell.matches(".aside"));
    }
    tell("tasks-shown", rows);
    tell("divergences-shown", cards);
  }

  filter.addEventListener("input", apply);
  failures.addEventListener("change", apply);
  document.addEventListener("keydown", (event) => {
    if (event.target === filter && event.key === "Escape") {
      filter.value = "";
      apply();
    } else if (event.target !== filter && event.key === "/" && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      filter.focus();
    }
  });
}

function setUpLinks() {
  function onFollow(link, action) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      action();
    });
  }

  for (const link of links) {
    const own = cardsOf(link);
    onFollow(link, () => {
      for (const card of cards) card.open = own.includes(card);
      for (const card of own) card.hidden = false;
      history.replaceState(null, "", link.hash);
      own[0].querySelector("summary").focus({ preventScroll: true });
      own[0].scrollIntoView({ block: own[0].offsetHeight < innerHeight ? "nearest" : "start" });
    });
    for (const card of own) onFollow(card.querySelector(".back"), () => link.focus());
  }
}

function setUpCopying() {
  async function copy(source) {
    try {
      await navigator.clipboard.writeText(source.textContent);
      return true;
    } catch {
      // Some browsers have no clipboard for a file, or for a page served without TLS.
      getSelection().selectAllChildren(source);
      return document.execCommand("copy");
    }
  }

  for (const button of all(".command button")) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      button.textContent = (await copy(button.previousElementSibling)) ? "Copied" : "Selected";
      setTimeout(() => (button.textContent = "Copy"), 2000);
    });
  }
}

function setUpTheme() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const other = () => ((root.dataset.theme ? root.dataset.theme === "dark" : system.matches) ? "light" : "dark");
  const label = () => (button.textContent = other() === "dark" ? "Dark theme" : "Light theme");
  button.addEventListener("click", () => {
    root.dataset.theme = other();
    label();
  });
  system.addEventListener("change", label);
  label();
}

setUpFilter();
setUpLinks();
setUpCopying();
setUpTheme();
byId("controls").hidden = false;
