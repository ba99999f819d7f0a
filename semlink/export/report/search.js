// The list of clusters or documents beside the view.

const RESULTS_A_STEP = 50;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const result = (href, name, detail) => html("a", { href, tabindex: -1 }, name, html("span", { class: "note" }, detail));
const searchedClusters = (items) => ({
  items,
  noun: "cluster",
  words: ({ label, forms, ownId, wikidata }) => [label, ...forms, ownId, wikidata].join(" "),
  render: (cluster) => result(clusterAddress(cluster), clusterName(cluster), clusterSize(cluster)),
});
const searched = {
  all: searchedClusters(widespread),
  linked: searchedClusters(widespread.filter((cluster) => !cluster.nil)),
  nil: searchedClusters(widespread.filter((cluster) => cluster.nil)),
  documents: {
    items: documents,
    noun: "document",
    words: ({ name, opening }) => `${name} ${opening}`,
    render: ({ number, name, opening }) => result(documentAddress(number), name, opening),
  },
};

async function search() {
  const { items, noun, words, render } = searched[find("#kind").value];
  const wanted = folded(find("#search").value).split(/\s+/).filter(Boolean);
  const found = items.filter((item) => wanted.every((word) => (item.folded ??= folded(words(item))).includes(word)));
  find("#results").replaceChildren(await growingList(found, RESULTS_A_STEP, render));
  find("#results").scrollTop = 0;
  find("#found").textContent = counted(found.length, noun);
}

// The results are one stop for Tab. The arrows move through them, and Enter in the field opens the first.
find("nav").addEventListener("keydown", (event) => {
  const stops = [find("#search"), ...find("#results").querySelectorAll("a, button:not([hidden])")];
  const [at, step] = [stops.indexOf(event.target), { ArrowDown: 1, ArrowUp: -1 }[event.key]];
  if (at === 0 && event.key === "Enter") stops[1]?.click();
  if (at < 0 || !step) return;
  event.preventDefault();
  stops[at + step]?.focus();
});
find("nav").addEventListener("input", search);
