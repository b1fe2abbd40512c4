// Runs in a cell's output. It asks the kernel for the view, and for Panel's scripts if the page
// lacks them. With no answer, the picture beside it stays.

async function until(check, seconds = Infinity) {
  const end = Date.now() + 1000 * seconds;
  while (!check() && Date.now() < end) await new Promise((resolve) => setTimeout(resolve, 50));
  return check();
}

// Each of these two gives a function that sends a question, and one that reads the last answer.

async function lineThroughComm({ key, plot }) {
  if (!(await until(() => PyViz.kernels[plot] ?? window.Jupyter?.notebook?.kernel, 30))) return;
  let answer = "";
  delete PyViz.comms[key]; // a second view of this output needs a line of its own
  const comm = PyViz.comm_manager.get_client_comm(plot, key, (message) => (answer = message.content.data.answer));
  if (!(await until(() => comm.connected ?? true, 30))) return;
  return [(question) => comm.send({ question }), () => answer];
}

async function lineThroughWidgets({ key }) {
  const fields = () => document.querySelectorAll(`.monopoly-line-${key} textarea`);
  if (!(await until(() => fields().length > 1, 30))) return;
  const [questions, answers] = fields();
  function send(question) {
    questions.value = question;
    questions.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return [send, () => answers.value];
}

async function show(output, holder) {
  const line = await (output.plot ? lineThroughComm : lineThroughWidgets)(output);
  if (!line) return;
  const [send, lastAnswer] = line;
  window.monopolyPage ??= String(Math.random());

  async function ask(what) {
    const question = `${what} ${window.monopolyPage} ${Date.now()}`;
    send(question);
    await until(() => lastAnswer().startsWith(question));
    return JSON.parse(lastAnswer().slice(question.length));
  }

  const bokeh = () => (window.Bokeh?.version === output.bokeh ? Bokeh : window.Bokeh?.versions?.get(output.bokeh));
  const hasScripts = () => bokeh()?.Panel && window.importShim;
  if (!(await ask("hello"))) return;
  // Of several new outputs, one fetches the scripts for all.
  await until(() => hasScripts() || Date.now() - (window.monopolyAskedAt ?? 0) > 15000);
  if (!hasScripts()) {
    window.monopolyAskedAt = Date.now();
    const { html, scripts } = await ask("scripts");
    document.head.insertAdjacentHTML("beforeend", html);
    for (const text of scripts) document.head.append(Object.assign(document.createElement("script"), { text }));
    await until(hasScripts);
  }
  holder.append(document.createRange().createContextualFragment(await ask("view")));
  holder.querySelector("style").textContent = `.monopoly-picture-${output.key} { display: none; }`;
}
