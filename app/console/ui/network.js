// The entity graph as a picture, in which every node is a link.

import { h, svg } from "../dom.js";
import { clipped, count, words } from "../format.js";
import { layOut } from "./force-layout.js";

const AREA_FOR_A_NODE = 10_500;
const KINDS_WITH_A_COLOUR = 5;
const MOST_LABELLED_LINKS = 16;
export const MENTIONED_WITH = "mentioned_with";

export function network({ nodes, links }, hrefOf) {
  // On a narrow screen it grows downwards, since shrinking it would make the names unreadable.
  const width = Math.min(760, innerWidth - 40);
  const height = Math.round(260 + (AREA_FOR_A_NODE * nodes.length) / width);
  const places = layOut(nodes, links, width, height);
  const kinds = [...new Set(nodes.map((node) => node.kind))].sort();
  const colour = (kind) => `series-${Math.min(kinds.indexOf(kind), KINDS_WITH_A_COLOUR)}`;
  const most = Math.max(1, ...nodes.map((node) => node.mentions));
  const stated = links.filter((link) => link.type !== MENTIONED_WITH);
  const ends = (link) => [places.get(link.source), places.get(link.target)];

  const line = (link) => {
    const [a, b] = ends(link);
    const kind = link.outdated ? "outdated" : link.type === MENTIONED_WITH && "faint";
    return svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: kind });
  };
  const label = (link) => {
    const [a, b] = ends(link);
    const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 + 3, "aria-hidden": "true" };
    // The list beside the picture has every relation, so a label gives way to a name.
    const covers = ({ x, y }) => Math.abs(x - middle.x) < 56 && Math.abs(y + 12 - middle.y) < 24;
    const fits = ![...places.values()].some(covers);
    const mark = link.outdated && svg("tspan", { x: middle.x, dy: 12 }, "(outdated)");
    return fits && svg("text.relation", middle, clipped(words(link.type), 18), mark);
  };
  const dot = (node) => {
    const { x, y } = places.get(node.id);
    const r = 5 + 7 * Math.sqrt(node.mentions / most);
    return svg(
      "a",
      { href: hrefOf(node), "aria-current": node.highlighted && "true" },
      svg("title", `${node.name}: ${node.kind}, ${count(node.mentions, "mention")}`),
      svg("circle", { cx: x, cy: y, r, class: colour(node.kind) }),
      svg("text", { x, y: y + r + 14 }, clipped(node.name, 20)),
    );
  };
  return [
    h(
      "div.network",
      svg(
        "svg",
        { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Entity graph" },
        links.map(line),
        stated.length <= MOST_LABELLED_LINKS && stated.map(label),
        nodes.map(dot),
      ),
    ),
    h(
      "ul.legend",
      kinds.map((kind) => h("li", { class: colour(kind) }, h("bdi", kind))),
    ),
  ];
}
