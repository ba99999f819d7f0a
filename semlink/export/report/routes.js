// The address says what is shown, so the browser's history and bookmarks work.

const [main, aside] = [find("main"), find("aside")];
let shown = {}; // the document, its part and the chosen mention's position, if a document is shown

function mark(mention) {
  const address = mention && documentAddress(mention.number, mention.place);
  for (const link of main.querySelectorAll(".text a")) {
    const current = link.getAttribute("href") === address;
    link.classList.toggle("same", link.dataset.cluster === mention?.cluster.id);
    link.ariaCurrent = current ? "true" : null;
    if (mention) link.tabIndex = current ? 0 : -1;
  }
}

async function route({ moveFocus }) {
  const address = location.hash;
  const [kind, key, place] = address.slice(1).split("/");
  const cluster = kind === "cluster" && clusters.find(({ id }) => id === key);
  const number = kind === "document" ? documents[key]?.number : undefined;
  let [view, next] = [null, {}];
  if (number !== undefined) {
    const read = shown.read?.number === number ? shown.read : await readDocument(number);
    const at = read.mentions.findIndex((mention) => String(mention.place) === place);
    next = { read, at, part: Math.floor(Math.max(at, 0) / MENTIONS_A_PART) };
    if (read !== shown.read || next.part !== shown.part) view = documentView(read, next.part);
  } else {
    view = await (cluster ? clusterView(cluster) : overview());
  }
  if (address !== location.hash) return; // a later choice has overtaken this one

  shown = next;
  if (view) {
    main.replaceChildren(view);
    main.scrollTop = 0;
  }
  const mention = shown.read?.mentions[shown.at];
  aside.hidden = !mention;
  aside.replaceChildren(mention ? evidencePanel(mention) : "");
  mark(mention);
  document.title = `${main.querySelector("h2").textContent} · ${corpusName}`;
  if (mention || moveFocus) (main.querySelector("[aria-current]") ?? main).focus();
}

addEventListener("hashchange", () => route({ moveFocus: true }));
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const mention = step && shown.read?.mentions[shown.at + step];
  if (event.key === "/") {
    find("#search").focus();
    find("#search").select();
  } else if (mention) {
    shown.at += step; // a held key does not wait for the view
    location.replace(documentAddress(mention.number, mention.place));
  } else {
    return;
  }
  event.preventDefault();
});

await Promise.all([search(), route({ moveFocus: false })]);
find("#corpus").textContent = corpusName;
find("#totals").textContent = [
  counted(documents.length, "document"),
  counted(documents.reduce((sum, { mentions }) => sum + mentions, 0), "mention"),
  counted(searched.linked.items.length, "concept"),
  counted(searched.nil.items.length, "NIL cluster"),
].join(" · ");
