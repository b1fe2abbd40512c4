// Bokeh misses a change of a layout's children that arrives while the layout is first being drawn.
// A chart that the server sends just after its screen would then never show.

const SECONDS_TO_DRAW = 60;

function catchUpLayouts(view, signal) {
  const { document: page } = view.model;

  function catchUp(layout, deadline) {
    const drawn = view.owner.find_one(layout);
    if (drawn) drawn.update_children();
    else if (Date.now() < deadline && !signal.aborted) setTimeout(catchUp, 50, layout, deadline);
  }

  const waiting = new WeakSet();
  function noteChange({ model, attr }) {
    if (attr !== "children" || waiting.has(model) || view.owner.find_one(model)) return;
    waiting.add(model);
    catchUp(model, Date.now() + 1000 * SECONDS_TO_DRAW);
  }

  page.on_change(noteChange);
  signal.addEventListener("abort", () => page.remove_on_change(noteChange));
}
