// The panel that says why a mention got its answer.

const MOST_TIES = 50;

// Rows whose bars start at the origin, and share one scale.
function barRows(values, origin) {
  const low = values.reduce((a, b) => Math.min(a, b), origin);
  const span = values.reduce((a, b) => Math.max(a, b), origin) - low || 1;
  const at = (value) => `${100 * (value - low) / span}%`;
  return (tag, name, value) => html(
    tag, { class: "bar" },
    html("span", {}, name),
    svg(
      "svg", { "aria-hidden": true },
      svg("rect", { x: at(Math.min(value, origin)), width: at(low + Math.abs(value - origin)), height: "100%" }),
      svg("line", { x1: at(origin), x2: at(origin), y1: "-40%", y2: "140%" }),
    ),
    html("data", { value }, value.toFixed(2).replace("-", "−")),
  );
}

function evidencePanel({ number, text, cluster, confidence, scope, labels, ties }) {
  const shownTies = ties.slice(0, MOST_TIES);
  const scores = labels.map(([, , , score]) => score);
  // Only the differences between labels count, so their bars start below the lowest, and the best is the longest.
  const labelRow = barRows(scores, Math.min(...scores) - 1);
  const shareRow = barRows(labels.flatMap(([, , , , shares]) => shares.map(([, share]) => share)), 0);
  const tieRow = barRows(shownTies.map(([, score]) => score), 0);
  const labelRows = labels.map(([title, ownId, chosen, score, shares]) => html(
    "details", { class: `${title === null ? "nil" : "linked"}${chosen ? " chosen" : ""}` },
    labelRow("summary", [html("bdi", {}, title ?? "NIL"), ownId && ` [${ownId}]`, chosen && " ✓"], score),
    shares.map(([name, share]) => shareRow("div", name, share)),
  ));
  const tieRows = shownTies.map(([formula, score, otherText, otherNumber, place]) => tieRow("li", [
    html("a", { href: documentAddress(otherNumber, place) }, otherText),
    note(formula, otherNumber !== number && ` · ${documents[otherNumber].name}`),
  ], score));
  return html(
    "div", {},
    html("h2", {}, text),
    html("p", {}, html("a", { href: clusterAddress(cluster) }, clusterName(cluster))),
    conceptLinks(cluster),
    note(`Confidence ${Math.round(100 * confidence)}%`, scope && ` · ${scope} scope`),
    html("h3", {}, "Candidates and NIL"),
    labelRows,
    html("h3", {}, "Ties"),
    note(ties.length ? "Ties can outweigh the lead of a candidate." : "It is tied to no mention."),
    html("ul", {}, tieRows),
    ties.length > MOST_TIES && note(`These are the strongest ${MOST_TIES} of ${counted(ties.length, "tie")}.`),
  );
}
