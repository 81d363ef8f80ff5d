import { h } from "../dom.js";
import { count, day, decimal } from "../format.js";
import { about, byline, memoryLink } from "../memory/display.js";
import { formDialog } from "../ui/dialogs.js";
import { button, field, form, fraction, submit } from "../ui/forms.js";
import { badge, card, pageHeader, time } from "../ui/layout.js";
import { empty, toast } from "../ui/notices.js";
import { pager, paging, table, unseen } from "../ui/tables.js";

const CARDS_A_PAGE = 25;
const DUE_COUNTED = 50;
const GRADES = ["Blank", "Wrong", "Nearly", "Hard", "Good", "Perfect"];

export function reviewPage(view) {
  const add = button("Add cards", () => enrol(view));
  return [
    pageHeader("Review", "Spaced repetition. Passing a review strengthens the memory.", add),
    view.slot(() => cards(view)),
  ];
}

async function cards(view) {
  const { scope, api } = view;
  const [due, all] = await Promise.all([
    api.get("/srs/due", { scope, limit: DUE_COUNTED }),
    api.get("/srs/cards", { scope, ...paging(view, CARDS_A_PAGE) }),
  ]);
  if (!all.items.length) {
    if (view.params.pages) return view.go("review", {}, { replace: true });
    return empty(
      "No cards yet",
      "Add cards for the important memories, or for one from its own page.",
    );
  }
  return [
    due.items.length
      ? nextCard(view, due)
      : empty("Nothing is due", "Come back on the earliest date below."),
    table("Cards", columns(view), all.items),
    pager(view, all, CARDS_A_PAGE),
  ];
}

function nextCard(view, due) {
  const [{ memory }] = due.items;
  const grade = async (data) => {
    const review = { memory_id: memory.id, quality: Number(data.get("quality")) };
    toast(`Next due on ${day((await view.api.post("/srs/reviews", review)).due_at)}.`);
    view.refresh();
  };
  const choice = (label, value) =>
    submit([h("strong", value), " ", label], null, { name: "quality", value });
  return card(
    "Next card",
    form(
      grade,
      h("div.lead", h("p.stored", memory.content), byline(memory)),
      h(
        "fieldset",
        h("legend", "How well was it remembered? Under 3, the card starts again."),
        h("div.grades", GRADES.map(choice)),
      ),
    ),
    badge(`${due.items.length}${due.next_cursor ? "+" : ""} due`, "accent"),
  );
}

function columns(view) {
  const remove = async (id) => {
    await view.api.delete(`/srs/cards/${id}`);
    toast("The card is gone. The memory stays.");
    view.refresh();
  };
  return [
    ["Card", (row) => [memoryLink(row.memory), about(row.memory)], "grow"],
    ["Due", (row) => time(row.due_at)],
    ["Interval", (row) => count(row.interval_days, "day"), "number extra"],
    ["Passed", (row) => row.repetitions, "number extra"],
    ["Ease", (row) => decimal(row.ease), "number extra"],
    [unseen("Remove"), (row) => button("Remove", () => remove(row.memory_id), "small")],
  ];
}

function enrol(view) {
  return formDialog({
    title: "Add cards",
    content: field(
      "Least importance",
      fraction("least", 0.7, { required: true }),
      "Every current memory that is at least this important gets a card.",
    ),
    verb: "Add",
    act: async (data) => {
      const body = { scope: view.scope, min_importance: Number(data.get("least")) };
      toast(`${count((await view.api.post("/srs/cards/batch", body)).enrolled, "new card")}.`);
      view.refresh();
    },
  });
}
