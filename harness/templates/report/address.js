
// The address names the divergence that was opened last. Each entry of the history also holds the
// list of open cards, so that Back, Forward and a reload show what was there.
function setUpAddress() {
  const divergences = new Map(all(".divergence").map((element) => [element.id, element]));
  const cardOf = (id) => divergences.get(id)?.closest(".card");
  const idOf = (card) => card.querySelector(".divergence").id;
  const openIds = () => cards.filter((card) => card.open).map(idOf);
  const cellLinks = all("a[data-opens]");
  let lastCellLink;

  function addressed() {
    try {
      return decodeURIComponent(location.hash.slice(1));
    } catch {
      return location.hash.slice(1);
    }
  }

  function openOnly(ids) {
    const wanted = new Set(ids.map(cardOf));
    for (const card of cards) {
      card.open = wanted.has(card);
      if (card.open) card.hidden = false;
    }
  }

  function bringIntoView(id) {
    const [divergence, card] = [divergences.get(id), cardOf(id)];
    const shown = divergence.matches(".brief") ? divergence : card;
    shown.firstElementChild.focus({ preventScroll: true });
    shown.scrollIntoView({ block: shown.offsetHeight < innerHeight ? "nearest" : "start" });
  }

  // Puts `id` in the address. That is a step for Back only if `isStep`, and the address changes.
  function remember(id, isStep) {
    const method = isStep && id !== addressed() ? "pushState" : "replaceState";
    history[method]({ open: openIds() }, "", id ? `#${id}` : location.href.split("#")[0]);
    byId("missing").hidden = true;
  }

  function followAddress() {
    const id = addressed();
    const isMissing = id !== "" && byId(id) === null;
    const notice = byId("missing");
    notice.hidden = !isMissing;
    if (isMissing) {
      notice.textContent = `The divergence “${id}” is not in this report. It may have been fixed, or left out of this run.`;
      openOnly([]);
      scrollTo(0, 0);
    } else if (divergences.has(id)) {
      openOnly([id, ...(history.state?.open ?? [])]);
      bringIntoView(id);
    } else if (id === "") {
      openOnly(history.state?.open ?? cards.slice(0, 1).map(idOf));
    }
  }

  // A click with a modifier key keeps its usual meaning, such as opening a new tab.
  function onFollow(link, action) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      action();
    });
  }

  const cellLinksOf = new Map(cards.map((card) => [card, []]));
  for (const link of cellLinks) {
    const ids = link.dataset.opens.split(" ");
    for (const id of ids) cellLinksOf.get(cardOf(id)).push(link);
    onFollow(link, () => {
      lastCellLink = link;
      openOnly(ids);
      remember(ids[0], true);
      bringIntoView(ids[0]);
    });
  }

  for (const [card, links] of cellLinksOf) {
    card.querySelector("summary").addEventListener("click", (event) => {
      event.preventDefault();
      card.open = !card.open;
      if (card.open) remember(idOf(card), true);
      else remember(cardOf(addressed())?.open ? addressed() : (openIds()[0] ?? ""), false);
    });
    onFollow(card.querySelector(".permalink"), () => remember(idOf(card), true));
    if (links.length > 0) {
      onFollow(card.querySelector(".back"), () => (links.includes(lastCellLink) ? lastCellLink : links[0]).focus());
    }
  }

  addEventListener("popstate", followAddress);
  followAddress();
}

setUpAddress();
