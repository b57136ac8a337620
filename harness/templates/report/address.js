
// The address names the divergence that was opened last, and the filter: `#ID?filter=go&failures=1`.
// Each entry of the history also holds the list of open divergences, so that Back, Forward and a
// reload show what was there.
function setUpAddress() {
  // A cell with more divergences than this lists them, and opens none.
  const MOST_OPENED = 3;
  const [filter, failures, applyFilter] = [byId("filter"), byId("failures"), makeFilter()];
  const divergences = new Map(all(".divergence").map((element) => [element.id, element]));
  // The fold of a divergence is its card if it is the first there, and otherwise lies in that card.
  const foldOf = (id) => divergences.get(id)?.parentElement;
  const cardOf = (id) => divergences.get(id)?.closest(".card");
  const isOpen = (id) => foldOf(id)?.open && cardOf(id).open;
  const openIds = () => [...divergences.keys()].filter(isOpen);
  const openAtFirst = openIds();
  const cellLinks = all("a[data-opens]");
  let lastCellLink;
  let current = "";

  function readAddress() {
    const [id, ...query] = location.hash.slice(1).split("?");
    const settings = new URLSearchParams(query.join("?"));
    try {
      return [decodeURIComponent(id), settings];
    } catch {
      return [id, settings];
    }
  }

  function setCurrent(id) {
    divergences.get(current)?.classList.remove("current");
    divergences.get(id)?.classList.add("current");
    current = id;
  }

  // Puts `id` and the filter in the address. That is a step for Back only if `isStep`, and the address changes.
  function remember(id, isStep) {
    setCurrent(id);
    const settings = new URLSearchParams();
    if (filter.value) settings.set("filter", filter.value);
    if (failures.checked) settings.set("failures", "1");
    const fragment = id + (settings.size > 0 ? `?${settings}` : "");
    const method = isStep && fragment !== location.hash.slice(1) ? "pushState" : "replaceState";
    history[method]({ open: openIds() }, "", fragment ? `#${fragment}` : location.href.split("#")[0]);
    byId("missing").toggleAttribute("hidden", true);
  }

  function setFilter(words) {
    filter.value = words;
    applyFilter(words, failures.checked);
  }

  function openOnly(ids) {
    const wanted = new Set(ids.flatMap((id) => [foldOf(id), cardOf(id)]));
    for (const { parentElement: fold } of divergences.values()) fold.toggleAttribute("open", wanted.has(fold));
  }

  function bringIntoView(fold) {
    fold.firstElementChild.focus({ preventScroll: true });
    const isShort = fold.matches(".card") && fold.offsetHeight < innerHeight;
    fold.scrollIntoView({ block: isShort ? "nearest" : "start" });
  }

  function followAddress() {
    const [id, settings] = readAddress();
    failures.checked = settings.has("failures");
    setFilter(settings.get("filter") ?? "");
    setCurrent(id);
    const [notice, target] = [byId("missing"), id ? byId(id) : undefined];
    notice.hidden = target !== null;
    if (target === null) {
      notice.textContent = `The divergence “${id}” is not in this report. It may have been fixed, or left out of this run.`;
      openOnly([]);
      scrollTo(0, 0);
    } else if (divergences.has(id)) {
      openOnly([id, ...(history.state?.open ?? [])]);
      if (cardOf(id).hidden) showDespiteFilter([id], false);
      bringIntoView(foldOf(id));
    } else if (target?.matches("details")) {
      target.open = true;
      bringIntoView(target);
    } else if (id === "") {
      openOnly(history.state?.open ?? openAtFirst);
    }
  }

  function showDespiteFilter(ids, isStep) {
    if (ids.some((id) => cardOf(id).hidden)) setFilter("");
    remember(ids[0], isStep);
  }

  function listOnly(words) {
    setFilter(words);
    openOnly([]);
    remember("", true);
    cards.find((card) => !card.hidden)?.firstElementChild.focus({ preventScroll: true });
    const { top } = byId("divergences").getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) byId("divergences").scrollIntoView();
  }

  function followCell(link) {
    const ids = link.dataset.opens.split(" ");
    lastCellLink = link;
    if (ids.length > MOST_OPENED) return listOnly(divergences.get(ids[0]).dataset.place);
    openOnly(ids);
    showDespiteFilter(ids, true);
    bringIntoView(foldOf(ids[0]));
  }

  function toggle(summary) {
    const [fold, { id }] = [summary.parentElement, summary.nextElementSibling];
    fold.open = !fold.open;
    if (fold.open) remember(id, true);
    else remember(isOpen(current) ? current : "", false);
  }

  function goBackToCell(link) {
    const { id } = link.closest(".divergence");
    const cell = [lastCellLink, ...cellLinks].find((one) => one?.dataset.opens.split(" ").includes(id));
    if (cell?.checkVisibility()) cell.focus();
    else (byId("matrix")?.querySelector(".frame") ?? filter).focus();
  }

  const actions = [
    ["a[data-opens]", followCell],
    ["a[data-filter]", (link) => listOnly(link.dataset.filter)],
    [":is(.card, .member) > summary", toggle],
    [".permalink", (link) => remember(link.closest(".divergence").id, true)],
    [".back", goBackToCell],
  ];
  document.addEventListener("click", (event) => {
    for (const [selector, action] of actions) {
      const element = event.target.closest(selector);
      // A click on a link with a modifier key keeps its usual meaning, such as opening a new tab.
      const isModified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
      if (element === null || (isModified && element.matches("a"))) continue;
      event.preventDefault();
      action(element);
    }
  });

  function refilter(words) {
    if (filter.value !== words) filter.value = words;
    applyFilter(words, failures.checked);
    remember(cardOf(current)?.hidden === false ? current : "", false);
  }
  for (const control of [filter, failures]) control.addEventListener("input", () => refilter(filter.value));
  document.addEventListener("keydown", (event) => {
    if (event.target === filter && event.key === "Escape") {
      refilter("");
    } else if (event.target !== filter && event.key === "/" && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      filter.focus();
    }
  });

  addEventListener("popstate", followAddress);
  followAddress();
}

setUpAddress();
