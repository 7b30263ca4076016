// Draws the evidence panel. Every string is set as text, so no markup in a draft, a source or a reason takes effect.
import type { Choice, DrawMessage, Page, PageFix, PageItem, PageMessage } from './messages';

declare function acquireVsCodeApi(): { postMessage(message: PageMessage): void };

type Child = Node | string | false | undefined;

const vscode = acquireVsCodeApi();
const main = document.body.appendChild(element('main', {}));
const reason = element('input', { id: 'reason', type: 'text', autocomplete: 'off' });
let drawn: DrawMessage | undefined;

window.addEventListener('message', ({ data }: MessageEvent<DrawMessage>) => draw(data));
vscode.postMessage({ type: 'ready' });

function draw(message: DrawMessage): void {
  if (message.serial === drawn?.serial) return;
  const { page } = message;
  const sameItem = page.item?.id === drawn?.page.item?.id;
  const focused = document.activeElement;
  const scrolled = sameItem ? main.querySelector('.sides')?.scrollTop : 0;
  drawn = message;
  main.replaceChildren(
    ...present([...(page.item ? itemParts(page.item, page.question) : [emptyNote()]), footer(page)]),
  );
  main.querySelector('.sides')?.scrollTo(0, scrolled ?? 0);
  if (!sameItem) {
    reason.value = '';
    window.scrollTo(0, 0);
  }
  if (document.hasFocus()) restoreFocus(focused, sameItem);
}

/** The focus never lands by itself on a fix for another claim, where one more Enter would apply it unread. */
function restoreFocus(before: Element | null, sameItem: boolean): void {
  const controls = [...main.querySelectorAll<HTMLElement>(sameItem ? 'button, input, .sides' : 'footer button')];
  const same = controls.find(
    (control) => control.tagName === before?.tagName && control.textContent === before.textContent,
  );
  (same ?? main.querySelector('h1'))?.focus({ preventScroll: true });
}

function itemParts(item: PageItem, question: string | undefined): Child[] {
  const header = element(
    'header',
    {},
    element('h1', { className: item.standing, tabIndex: -1 }, item.label),
    element('span', { className: 'quiet' }, item.place),
  );
  const claim = section(
    item.standing === 'finding' ? 'The finding' : 'The draft says',
    element('p', { className: 'claim', dir: 'auto' }, item.text),
    question && element('p', { className: 'question' }, question),
    ...item.reasons.map((text) => element('p', { className: 'reason' }, text)),
  );
  return [
    header,
    element(
      'div',
      { className: `sides ${item.standing}`, tabIndex: 0, role: 'region', ariaLabel: 'The claim and its source' },
      claim,
      passages(item),
    ),
    mends(item.fixes.filter(({ kind }) => kind === 'mend')),
    decisions(item.fixes.filter(({ kind }) => kind !== 'mend')),
    ...item.record.map((text) => element('p', { className: 'quiet' }, text)),
  ];
}

function passages(item: PageItem): Child {
  const figures = item.passages.map(({ label, before, quote, after, opens }, index) =>
    element(
      'figure',
      {},
      element('blockquote', { dir: 'auto' }, compact(before), element('mark', {}, compact(quote)), compact(after)),
      element('figcaption', {}, opens ? choiceButton(label, { type: 'source', index }, 'link') : label),
    ),
  );
  const heading = item.standing === 'unsupported' ? 'The nearest that the source comes' : 'The source says';
  return figures.length > 0 && section(heading, ...figures);
}

/** Blank lines would push the passage out of sight. */
function compact(text: string): string {
  return text.replace(/\n\s+/g, '\n');
}

function mends(fixes: PageFix[]): Child {
  return fixes.length > 0 && section('Fixes', element('div', { className: 'buttons' }, ...fixes.map(fixButton)));
}

function decisions(fixes: PageFix[]): Child {
  const label = element('label', { htmlFor: reason.id }, 'Reason, if you give one');
  const field = fixes.some(({ kind }) => kind === 'decide') && element('div', { className: 'field' }, label, reason);
  const row = element('div', { className: 'buttons' }, field, ...fixes.map(fixButton));
  return fixes.length > 0 && section('Your decision', row);
}

function emptyNote(): Child {
  return element('h1', { className: 'empty', tabIndex: -1 }, 'Put the cursor in a cited sentence to see its evidence.');
}

function footer({ headline, hasNext }: Page): Child {
  const onclick = (): void => vscode.postMessage({ type: 'next' });
  return element(
    'footer',
    {},
    element('span', { className: 'quiet', role: 'status' }, headline && `This draft: ${headline}`),
    hasNext && element('button', { type: 'button', className: 'primary', onclick }, 'Next problem'),
  );
}

function fixButton({ title, index }: PageFix): Child {
  return choiceButton(title, { type: 'fix', index });
}

function choiceButton(title: string, choice: Choice, className = ''): Child {
  const onclick = (): void => drawn && vscode.postMessage({ ...choice, serial: drawn.serial, reason: reason.value });
  return element('button', { type: 'button', className, onclick }, title);
}

function section(heading: string, ...children: Child[]): Child {
  return element('section', {}, element('h2', {}, heading), ...children);
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...present(children));
  return made;
}

function present(children: Child[]): (Node | string)[] {
  return children.filter((child) => child !== false && child !== undefined);
}
