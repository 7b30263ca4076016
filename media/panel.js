// Draws the evidence panel. Every string is set as text, so no markup in a draft, a source or a reason takes effect.
const vscode = acquireVsCodeApi();
const main = document.querySelector('main');
const reason = element('input', { id: 'reason', type: 'text', autocomplete: 'off' });
const DECISIONS = ['sign-off', 'revoke'];
let serial = 0;
let drawn = {};

window.addEventListener('message', ({ data: { serial: newSerial, ...page } }) => {
  serial = newSerial;
  if (JSON.stringify(page) === JSON.stringify(drawn)) return;
  const sameItem = page.item?.id === drawn.item?.id;
  const focused = document.activeElement;
  drawn = page;
  main.replaceChildren(...[...(page.item ? itemParts(page) : [emptyNote()]), footer(page)].filter(Boolean));
  if (!sameItem) {
    reason.value = '';
    window.scrollTo(0, 0);
  }
  if (document.hasFocus()) restoreFocus(focused, sameItem);
});
vscode.postMessage({ type: 'ready' });

/** The focus never lands by itself on a fix for another claim, where one more Enter would apply it unread. */
function restoreFocus(before, sameItem) {
  const controls = [...main.querySelectorAll(sameItem ? 'button, input' : 'footer button')];
  const same = controls.find(
    (control) => control.tagName === before.tagName && control.textContent === before.textContent,
  );
  (same ?? main.querySelector('h1')).focus({ preventScroll: true });
}

function itemParts({ item, question }) {
  const header = element(
    'header',
    {},
    element('h1', { className: item.standing, tabIndex: -1 }, item.label),
    element('span', { className: 'quiet' }, item.place),
  );
  const claim = element(
    'section',
    {},
    element('h2', {}, item.standing === 'finding' ? 'The finding' : 'The draft says'),
    element('p', { className: `claim ${item.standing}`, dir: 'auto' }, item.text),
    question && element('p', { className: 'question' }, question),
    ...item.reasons.map((text) => element('p', { className: 'reason' }, text)),
  );
  return [
    header,
    element('div', { className: 'sides' }, claim, passages(item)),
    fixes(item),
    decisions(item),
    ...item.record.map((text) => element('p', { className: 'quiet' }, text)),
  ];
}

function passages(item) {
  if (item.passages.length === 0) return undefined;
  const figures = item.passages.map(({ label, before, quote, after, opens }, index) =>
    element(
      'figure',
      {},
      element('blockquote', { dir: 'auto' }, before, element('mark', {}, quote), after),
      element('figcaption', {}, opens ? button(label, 'link', { type: 'source', index }) : label),
    ),
  );
  const heading = item.standing === 'unsupported' ? 'The nearest that the source comes' : 'The source says';
  return element('section', {}, element('h2', {}, heading), ...figures);
}

function fixes(item) {
  const shown = item.fixes.filter(({ action }) => action !== 'read-passage' && !DECISIONS.includes(action));
  if (shown.length === 0) return undefined;
  const buttons = shown.map(({ title, index }) => button(title, '', { type: 'fix', index }));
  return element('section', {}, element('h2', {}, 'Fixes'), element('div', { className: 'buttons' }, ...buttons));
}

function decisions(item) {
  const shown = item.fixes.filter(({ action }) => DECISIONS.includes(action));
  if (shown.length === 0) return undefined;
  const label = element('label', { htmlFor: 'reason' }, 'Reason, if you give one');
  return element(
    'section',
    {},
    element('h2', {}, 'Your decision'),
    element(
      'div',
      { className: 'buttons' },
      shown.some(({ action }) => action === 'sign-off') && element('div', { className: 'field' }, label, reason),
      ...shown.map(({ title, index }) => button(title, '', { type: 'fix', index })),
    ),
  );
}

function emptyNote() {
  return element('h1', { className: 'empty', tabIndex: -1 }, 'Put the cursor in a cited sentence to see its evidence.');
}

function footer({ headline, hasNext }) {
  return element(
    'footer',
    {},
    element('span', { className: 'quiet', role: 'status' }, headline && `This draft: ${headline}`),
    hasNext && button('Next problem', 'primary', { type: 'next' }),
  );
}

function button(title, className, message) {
  const onclick = () => vscode.postMessage({ ...message, serial, reason: reason.value });
  return element('button', { type: 'button', className, onclick }, title);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}
