import { h } from "../dom.js";
import { count, decimal, memoryCount, percent } from "../format.js";
import { about, citation } from "../memory/display.js";
import { countBars, meter } from "../ui/charts.js";
import { field, input, queryForm, select, submit } from "../ui/forms.js";
import { badge, card, pageHeader, time } from "../ui/layout.js";
import { empty } from "../ui/notices.js";
import { table } from "../ui/tables.js";

const OWNERS = [
  ["user", "The user"],
  ["agent", "The agent"],
];

export function profilePage(view) {
  const { owner, speaker, as_of } = view.params;
  return [
    pageHeader("Profile", "An outline drawn from stored words. It is no assessment of a person."),
    queryForm(
      view,
      h(
        "div.toolbar.even",
        field("Whose", select("owner", OWNERS, owner)),
        field("Speaker", input("speaker", speaker, { placeholder: "Anyone" })),
        field("As of", input("as_of", as_of, { type: "date" })),
        submit("Show", null),
      ),
    ),
    view.slot(() => portrait(view, { scope: view.scope, owner, speaker, as_of })),
  ];
}

async function portrait(view, query) {
  const profile = await view.api.get("/profile", query);
  if (!profile.memories) {
    const link = h("a.button", { href: view.href("memories") }, "Go to the memories");
    return empty(
      "Nothing to outline",
      "Store what this person says, or choose another speaker or date.",
      link,
    );
  }
  const cited = (items, aside, none) =>
    items.length
      ? h(
          "ul.rows",
          items.map((item) =>
            h(
              "li.spread",
              citation(view.scope, item.memory_id, item.text),
              about(item),
              aside(item),
            ),
          ),
        )
      : h("p.muted", none);
  const significance = ({ significance, why }) => {
    const parts = Object.entries(why).map(([name, value]) => `${name} ${decimal(value)}`);
    return h("span.muted", { title: parts.join(", ") }, decimal(significance));
  };
  const themes = profile.themes.map(({ theme, count }) => [theme, count]);
  return [
    h(
      "div.card.lead",
      h("p.stored", profile.narrative),
      h("p.note", `From ${memoryCount(profile.memories)}`),
    ),
    h(
      "div.split",
      h(
        "div.stack",
        card(
          "Traits",
          cited(
            profile.traits,
            (trait) => badge(trait.kind),
            "No likes, dislikes or habits are stated.",
          ),
        ),
        card(
          "Milestones",
          cited(
            profile.milestones,
            (event) => time(event.at),
            "No events such as a move are stated.",
          ),
        ),
        card(
          "What mattered most",
          cited(profile.mattered_most, significance, "Nothing stands out."),
        ),
      ),
      h(
        "div.stack",
        card("Themes", themes.length ? countBars(themes) : h("p.muted", "No subject recurs yet.")),
        card("Over time", h("ol.timeline", profile.snapshots.map(snapshot))),
        card(
          "What the scope knows",
          view.slot(() => knowledge(view)),
        ),
        card(
          "Gaps",
          view.slot(() => gaps(view)),
        ),
      ),
    ),
  ];
}

function snapshot({ at, memories, themes, continuity }) {
  return h(
    "li",
    h(
      "div.byline",
      h("span", "To ", time(at)),
      h("span", memoryCount(memories)),
      continuity != null && h("span", `${percent(continuity)} as before`),
    ),
    h("p.stored", themes.map(({ theme }) => theme).join(", ") || "No subject recurs."),
  );
}

async function knowledge(view) {
  const { items } = await view.api.get("/profile/knowledge", { scope: view.scope });
  if (!items.length) return h("p.muted", "No topic recurs yet.");
  const columns = [
    ["Topic", (row) => h("span.stored", row.topic), "grow"],
    ["Known", (row) => meter(row.known), "gauge"],
    ["Sure", (row) => row.sure != null && decimal(row.sure), "number extra"],
    ["Contested", (row) => percent(row.contested), "number"],
  ];
  return table("Topics", columns, items);
}

async function gaps(view) {
  const { items } = await view.api.get("/gaps", { scope: view.scope });
  if (!items.length)
    return h(
      "p.muted",
      "Set the policy ",
      h("code", "record_gaps"),
      " to keep the topics on which recall abstains.",
    );
  const row = ({ topic, source, times }) =>
    h("li.spread", h("span.stored", topic), h("span.muted", `${source} ${count(times, "time")}`));
  return h("ul.rows", items.map(row));
}
