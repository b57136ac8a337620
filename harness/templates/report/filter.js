
// The filter shows what matches all of its words. A word that is an implementation's name means
// that implementation alone, so `go` finds neither "algorithm" nor another port's case "go-first".
// The same holds before a slash, so `go/sum` does not find "mongo/sum".
function setUpFilter() {
  const filter = byId("filter");
  const failures = byId("failures");
  const lower = (element) => element.textContent.toLowerCase();
  const names = all("#matrix thead th").slice(1).map(lower);
  const rows = all("#matrix tbody tr");
  const otherLists = all("#other-cases > div");

  // A subject is a divergence or a list of other cases. A case is known as "go/sum/case-1".
  const subjects = all("[data-place]").map((element) => {
    const [impl, place, title] = ["impl", "place", "title"].map((key) => element.dataset[key].toLowerCase());
    const text = [place, title, ...all(".findable", element).map(lower)].join("\n");
    const cases = all(".cases li", element).map((item) => ({ item, name: `${place}/${lower(item)}` }));
    return { element, impl, place, text, cases, id: element.id.toLowerCase() };
  });

  function has(impl, text, word) {
    if (names.includes(word)) return word === impl;
    const [first] = word.split("/");
    return (first === impl || !names.includes(first)) && text.includes(word);
  }

  // Tells whether the subject matches, and highlights the cases that it needs in order to do so.
  function search({ impl, text, cases, id }, words) {
    const rest = words.filter((word) => word !== id && !has(impl, text, word));
    let found = rest.length === 0;
    for (const { item, name } of cases) {
      const matches = rest.length > 0 && rest.every((word) => has(impl, name, word));
      item.classList.toggle("found", matches);
      found ||= matches;
    }
    return found;
  }

  function tell(section, items) {
    if (items.length === 0) return;
    const shown = items.filter((item) => !item.hidden).length;
    const status = byId(section).querySelector("h2 span");
    status.textContent = shown < items.length ? `${shown} of ${items.length} shown` : "";
  }

  function apply() {
    // A title's "go / sum:" can be pasted in as it is.
    const typed = filter.value.toLowerCase().replace(/\s*\/\s*/g, "/");
    const words = typed.split(/:?\s+|:$/).filter(Boolean);
    const found = subjects.filter((subject) => search(subject, words));
    const shown = new Set(found.map(({ element }) => element.closest(".card") ?? element));
    const places = new Set(found.map(({ place }) => place));
    for (const card of cards) card.hidden = !shown.has(card);
    for (const list of otherLists) list.hidden = !shown.has(list) || (failures.checked && list.matches(".known"));
    for (const row of rows) {
      const cells = all("td", row);
      cells.forEach((cell, column) => {
        const place = `${names[column]}/${lower(row.cells[0])}`;
        const text = [place, ...all("span", cell).map(lower)].join("\n");
        const matches = places.has(place) || words.every((word) => has(names[column], text, word));
        cell.classList.toggle("aside", !matches || (failures.checked && !cell.matches(".bad")));
      });
      row.hidden = cells.every((cell) => cell.matches(".aside"));
    }
    tell("matrix", rows);
    tell("divergences", cards);
    tell("other-cases", otherLists);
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

setUpFilter();
