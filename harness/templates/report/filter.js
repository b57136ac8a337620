
// The filter shows what matches all of its words. A word that is an implementation's name means
// that implementation alone, so `go` finds neither "algorithm" nor another port's case "go-first".
// Likewise `go/sum` finds neither "mongo/sum" nor "go/sum-all". `go!=js` finds where those two differ.
//
// The page's text is read once, at the first search. After that a search compares strings, and
// writes only to the elements that change.
function makeFilter() {
  const MOST_HIGHLIGHTED = 50;
  const lower = (element) => element.textContent.toLowerCase();
  const names = all("#matrix thead th").slice(1).map(lower);
  const parties = ["expected", ...names];
  const otherLists = all("#other-cases > div");
  const rows = all("#matrix tbody tr").map((row) => {
    const cells = all("td", row).map((element, column) => {
      const place = `${names[column]}/${lower(row.cells[0])}`;
      return { element, impl: names[column], place, text: [place, ...all("span", element).map(lower)].join("\n") };
    });
    return { row, cells };
  });
  const places = new Set(rows.flatMap(({ cells }) => cells.map(({ place }) => place)));
  const slowCases = all("[data-slow]").map((element) => {
    const place = element.dataset.slow.toLowerCase();
    const [impl] = place.split("/");
    return { element, impl, place, text: `${impl}/${lower(element.firstElementChild)}` };
  });

  // A subject is a divergence or a list of other cases. A case is known as "go/sum/case-1".
  function readSubject(element) {
    const [impl, place, title] = ["impl", "place", "title"].map((key) => element.dataset[key].toLowerCase());
    const text = [place, title, ...all(".findable", element).map(lower)].join("\n");
    const cases = all(".cases li", element).map((item) => ({ item, text: `${place}/${lower(item)}` }));
    const [id, groups] = [element.id.toLowerCase(), element.dataset.groups?.split(" ") ?? []];
    return { box: element.closest(".card") ?? element, impl, place, text, cases, id, groups };
  }
  let subjects;
  let highlighted = new Set();

  // Makes a word into a test of a subject, and of the text that is searched in it.
  function testFor(word) {
    const [first] = word.split("/");
    const pair = word.split("!=").map((name) => parties.indexOf(name));
    if (pair.length === 2 && !pair.includes(-1)) {
      return ({ groups = [] }) => {
        const [one, other] = pair.map((party) => groups[party] ?? "-");
        return one !== other && one !== "-" && other !== "-";
      };
    }
    if (names.includes(word)) return ({ impl }) => impl === word;
    if (places.has(word)) return ({ place }) => place === word;
    const isForAny = !names.includes(first);
    return ({ impl, id }, text) => id === word || ((isForAny || impl === first) && text.includes(word));
  }

  // The subjects that match, and the cases that they need in order to do so.
  function search(tests) {
    subjects ??= all("[data-place]").map(readSubject);
    const items = new Set();
    const found = subjects.filter((subject) => {
      const rest = tests.filter((test) => !test(subject, subject.text));
      if (rest.length === 0) return true;
      const cases = subject.cases.filter(({ text }) => rest.every((test) => test(subject, text)));
      for (const { item } of cases.slice(0, MOST_HIGHLIGHTED)) items.add(item);
      return cases.length > 0;
    });
    return { found, items };
  }

  function highlight(items) {
    for (const item of highlighted) if (!items.has(item)) item.classList.remove("found");
    for (const item of items) {
      if (highlighted.has(item)) continue;
      item.classList.add("found");
      item.closest(".fold")?.toggleAttribute("open", true);
    }
    highlighted = items;
  }

  // Shows only the items that `isShown` accepts, and says in the section's heading how many those are.
  function showOnly(section, items, isShown) {
    if (items.length === 0) return;
    const shown = items.filter((item, index) => !item.toggleAttribute("hidden", !isShown(item, index))).length;
    const status = byId(section).querySelector("[role=status]");
    const text = shown < items.length ? `${shown} of ${items.length} shown` : "";
    if (status.textContent !== text) status.textContent = text;
  }

  return (typed, failuresOnly) => {
    // A title's "go / sum:" can be pasted in as it is.
    const words = typed.toLowerCase().replace(/\s+\/\s+/g, "/").split(/:?\s+|:$/);
    const tests = words.filter(Boolean).map(testFor);
    const matches = (one) => tests.every((test) => test(one, one.text));
    const { found, items } = tests.length > 0 ? search(tests) : { found: [], items: new Set() };
    const [boxes, foundPlaces] = ["box", "place"].map((key) => new Set(found.map((subject) => subject[key])));
    const isFound = (box) => tests.length === 0 || boxes.has(box);
    const isAside = (cell) =>
      !(foundPlaces.has(cell.place) || matches(cell)) || (failuresOnly && !cell.element.matches(".bad"));
    const hasCells = rows.map(({ cells }) =>
      cells.map((cell) => cell.element.classList.toggle("aside", isAside(cell))).includes(false),
    );
    highlight(items);
    showOnly("matrix", rows.map(({ row }) => row), (_, index) => hasCells[index]);
    showOnly("divergences", cards, isFound);
    showOnly("other-cases", otherLists, (list) => isFound(list) && !(failuresOnly && list.matches(".known")));
    showOnly("slowest", slowCases.map(({ element }) => element), (_, index) => matches(slowCases[index]));
  };
}
