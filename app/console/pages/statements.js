import { h } from "../dom.js";
import { capitalised, number } from "../format.js";
import { consent } from "../ui/consent.js";
import { button } from "../ui/forms.js";
import { badge, card, pageHeader, time } from "../ui/layout.js";
import { empty, notice, toast } from "../ui/notices.js";

const PAGE = 200;
const MOST = 2000;
const CONSTRAINTS = "constraints";
const STATES = { current: "true", outdated: "no longer true", dismissed: "dismissed" };

export function statementsPage(view) {
  return [
    pageHeader("What it knows", "What people have said that lasts, in their own words."),
    view.slot(() => topics(view)),
  ];
}

async function topics(view) {
  const { items, cursor } = await load(view);
  if (!items.length) {
    return empty(
      "Nothing is known yet",
      "Store something that lasts, such as “I am allergic to peanuts.”",
      h("a.button", { href: view.href("memories") }, "Go to the memories"),
    );
  }
  if (cursor) items.push(...(await load(view, "constraint")).items);
  items.sort((a, b) => Date.parse(b.stated_at) - Date.parse(a.stated_at));
  const byId = new Map(items.map((one) => [one.id, one]));
  const histories = Map.groupBy(byId.values(), (one) => lastWord(one, byId));
  const groups = Map.groupBy(histories.keys(), ({ kind, topics: [main] }) =>
    kind === "constraint" ? CONSTRAINTS : main,
  );
  const names = [...groups.keys()].sort(
    (a, b) => (b === CONSTRAINTS) - (a === CONSTRAINTS) || a.localeCompare(b),
  );
  const row = (last) => {
    const earlier = histories.get(last).filter((one) => one !== last);
    const history = earlier.map((one) => h("li", statement(view, one, byId)));
    return h(
      "li",
      statement(view, last, byId),
      history.length > 0 && h("ol.timeline.history", { "aria-label": "What it replaced" }, history),
    );
  };
  return [
    cursor && notice("accent", `These are the latest ${number(MOST)}, and older constraints`),
    names.map((name) => card(capitalised(name), h("ul.rows", groups.get(name).map(row)))),
  ];
}

async function load(view, kind) {
  const query = { scope: view.scope, kind, include_outdated: true, limit: PAGE };
  const items = [];
  let cursor;
  do {
    const page = await view.api.get("/statements", { ...query, cursor });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor && items.length < MOST);
  return { items, cursor };
}

function successors(one, byId) {
  return one.outdated_by.map((id) => byId.get(id)).filter(Boolean);
}

/** The end of the line of statements that replaced this one. */
function lastWord(one, byId) {
  const line = new Set([one]);
  for (const step of line) line.add(successors(step, byId)[0] ?? step);
  return [...line].at(-1);
}

function statement(view, one, byId) {
  const { id, memory_id, text, about, kind, state, stated_at } = one;
  const next = successors(one, byId).at(-1);
  const change = (label, state) => {
    const act = async () => {
      await view.api.patch(`/statements/${id}`, { state, ...(await consent(view)) });
      toast(`Marked as ${STATES[state]}.`);
      view.refresh();
    };
    return button(label, act, "small");
  };
  return h(
    "div.statement",
    h(
      "div",
      h("p.stored", state === "current" ? text : h("s.muted", text)),
      h(
        "div.byline",
        about !== "user" && badge(about === "other" ? "someone else" : about),
        h("span", kind),
        time(stated_at),
        next
          ? h("span", "replaced on ", time(next.stated_at))
          : state !== "current" && badge(STATES[state], "warn"),
        h("a", { href: view.href("memory", { id: memory_id }) }, "Source"),
      ),
    ),
    h(
      "div.actions",
      state === "current"
        ? [
            change("No longer true", "outdated"),
            change(about === "other" ? "Not about them" : "Not about me", "dismissed"),
          ]
        : change(one.outdated_by.length ? "Still true" : "Undo", "current"),
    ),
  );
}
