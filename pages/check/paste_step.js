// One step of copy and paste: a link that also copies the prompt, and a box that takes a paste with no click.
const BUSY_MS = 2000; // for so long, a second paste is ignored while the first is being read

export default function ({ data, parentElement, setTriggerValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const [prompt, link, box, status] = [".prompt", "a", "textarea", "[role=status]"].map(find);
  prompt.textContent = data.prompt;
  link.hidden = !data.link;
  link.href = data.link ?? "";
  link.textContent = `Open in ${data.app}`;
  box.setAttribute("aria-label", data.label);

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(data.prompt);
    } catch {
      // An app that is shared over plain HTTP has no navigator.clipboard.
      getSelection().selectAllChildren(prompt);
      document.execCommand("copy");
    }
    status.textContent = "Copied. When you have the reply, come back and paste it.";
    box.focus({ preventScroll: true });
  };
  link.onclick = find(".copy").onclick = copy;

  const send = (reply) => reply.trim() && setTriggerValue("pasted", { reply, prompt: data.prompt, app: data.app });
  box.onpaste = (event) => {
    if (box.value.trim()) return; // they are putting a reply together by hand
    event.preventDefault();
    if (event.timeStamp < box.busyUntil) return;
    box.busyUntil = event.timeStamp + BUSY_MS;
    status.textContent = "Reading the reply…";
    send(event.clipboardData.getData("text/plain"));
  };
  box.onkeydown = (event) => !(event.repeat && event.code === "KeyV"); // a held key pastes once
  box.oninput = () => (find(".save").hidden = !box.value.trim());
  find(".save").onclick = () => send(box.value);

  const isNewTurn = box.turn !== data.turn;
  if (isNewTurn || data.problem) [status.textContent, box.busyUntil] = ["", 0];
  // A correction closes its popover, and the next paste would then land nowhere.
  if (data.takes_focus && box.corrections !== data.corrections) box.focus({ preventScroll: true });
  box.corrections = data.corrections;
  if (!isNewTurn) return;
  [box.turn, box.value] = [data.turn, ""];
  box.oninput();
  if (data.takes_focus) {
    box.focus({ preventScroll: true });
    // The page may still be scrolled to where the form's button was.
    const step = (parentElement.host ?? parentElement).closest(".st-key-step, .st-key-other-step");
    // On a phone the step may not fit, and then its top matters most.
    const show = () => step?.scrollIntoView({ block: step.offsetHeight > innerHeight * 0.8 ? "start" : "nearest" });
    requestAnimationFrame(show);
  }
}
