import { h } from "../dom.js";
import { count, words } from "../format.js";
import { memoryList } from "../memory/display.js";
import { field, input, queryForm, select, submit } from "../ui/forms.js";
import { badge, card, pageHeader } from "../ui/layout.js";
import { MENTIONED_WITH, network } from "../ui/network.js";
import { empty } from "../ui/notices.js";

const SIZES = ["20", "40", "80"];
const DEFAULTS = { depth: "2", size: "40" };

export function graphPage(view) {
  const params = { ...DEFAULTS, ...view.params };
  return [
    pageHeader("Graph", "The names in this scope, and what the memories say joins them."),
    queryForm(
      view,
      h(
        "div.toolbar",
        field(
          "Entity",
          input("entity", params.entity, { type: "search", placeholder: "The most mentioned" }),
        ),
        field("Depth", select("depth", ["1", "2", "3", "4"], params.depth)),
        field("At most", select("size", SIZES, params.size)),
        field("As of", input("as_of", params.as_of, { type: "date" })),
        submit("Show", null),
      ),
    ),
    view.slot(() => picture(view, params)),
  ];
}

async function picture(view, { entity, depth, size, as_of }) {
  const query = { scope: view.scope, entity, depth, as_of, max_nodes: size };
  const graph = await view.api.get("/graph", query);
  if (!graph.nodes.length) {
    return entity
      ? empty(
          "No such entity",
          "Check the spelling.",
          h("a.button", { href: view.href("graph") }, "Show them all"),
        )
      : empty(
          "No entities yet",
          "Store a memory with names in it, such as “Priya works at Stripe.”",
          h("a.button", { href: view.href("memories") }, "Go to the memories"),
        );
  }
  // The answer goes outwards from the entity.
  const centre = entity && graph.nodes[0];
  if (centre) centre.highlighted = true;
  const hrefOf = (node) => view.href("graph", { ...view.params, entity: node.name });
  const shown = `${count(graph.nodes.length, "entity", "entities")}${graph.truncated ? ", and more not shown" : ""}`;
  return h(
    "div.split.wide",
    card("Entities", network(graph, hrefOf), h("span.muted", shown)),
    h(
      "div.stack",
      centre &&
        card(
          "Latest mentions",
          view.slot(async () => memoryList(await view.api.memories(centre.memory_ids))),
        ),
      card("Relations", relations(view, graph, hrefOf)),
    ),
  );
}

function relations(view, { nodes, links }, hrefOf) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const name = (id) => h("a", { href: hrefOf(byId.get(id)) }, h("bdi", byId.get(id).name));
  const stated = links.filter((link) => link.type !== MENTIONED_WITH);
  if (!stated.length)
    return h("p.muted", "None are stated. A dashed line joins names that share a memory.");
  const row = ({ source, type, target, outdated, memory_ids: [id] }) =>
    h(
      "li.spread",
      h(
        "span",
        [name(source), " ", h("bdi.muted", words(type)), " ", name(target)],
        outdated && [" ", badge("outdated", "warn")],
      ),
      h("a.note", { href: view.href("memory", { id }) }, "Source"),
    );
  return h("ul.rows", stated.map(row));
}
