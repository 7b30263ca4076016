import { formatOf } from '../../draft/format';
import { STATUSES, type Report, type SourceSummary } from '../../engine';
import { entriesOf } from '../entries';
import { displayPath, type Run } from '../run';
import { describeRun } from '../wording';
import { renderCard, STATUS_SIGNS, titleOf, toneOf, type Card } from './cards';
import { draftBlocks, type Mark } from './draft-view';
import { html, type Content } from './markup';
import { STYLE } from './style';

interface Chapter {
  report: Report;
  cards: Card[];
}

/** One page that needs no other file, runs no script and asks the network for nothing. */
export function htmlReport(run: Run): string {
  const chapters = chaptersOf(run.reports);
  const names = chapters.map(({ report }) => displayPath(report.path, run.folder));
  const title = `Citation check: ${names.length === 1 ? names[0] : `${names.length} drafts`}`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>${title}</title>
        ${STYLE}
      </head>
      <body>
        <header>
          <h1>${title}</h1>
          ${renderSummary(run)} ${renderBlockers(chapters)}
        </header>
        <main>${chapters.map((chapter) => renderChapter(chapter, run.folder))}</main>
      </body>
    </html> `.source;
}

/** Among several drafts, those with nothing to check are left out. */
function chaptersOf(reports: Report[]): Chapter[] {
  let claims = 0;
  let findings = 0;
  return reports
    .filter((report) => !report.quiet || reports.length === 1)
    .map((report) => ({
      report,
      cards: entriesOf(report).map((entry) =>
        entry.claim
          ? { ...entry, number: ++claims, anchor: `claim-${claims}` }
          : { ...entry, number: undefined, anchor: `finding-${++findings}` },
      ),
    }));
}

function renderSummary(run: Run): Content {
  const [headline, ...details] = describeRun(run);
  const { publishable, claims, counts } = run.summary;
  const tone = !publishable ? 'contradicted' : claims > 0 ? 'supported' : 'ignored';
  const time = run.checkedAt.toISOString().slice(0, 16).replace('T', ' ');
  const legend = STATUSES.map((status) => {
    const { symbol, name } = STATUS_SIGNS[status];
    return html`<mark class="${status}">${symbol} ${name}: ${counts[status]}</mark> `;
  });
  return html`<p class="headline ${tone}">${headline}</p>
    ${run.failures.map(({ message }) => html`<p class="card contradicted">${message}</p>`)}
    ${claims > 0 && html`<p class="legend">${legend}</p>`}
    <p>${details.join(' ')}</p>
    <p class="facts">Checked on ${time} UTC by Citeproof ${run.version}.</p>`;
}

function renderBlockers(chapters: Chapter[]): Content {
  const items = chapters
    .flatMap(({ cards }) => cards.filter((card) => card.blocking))
    .map((card) => {
      const link = html`<a class="${toneOf(card)}" href="#${card.anchor}">${titleOf(card)}</a>`;
      return html`<li>${link} ${card.claim?.text ?? card.message}</li>`;
    });
  return (
    items.length > 0 &&
    html`<ul class="blockers" aria-label="What blocks publishing">
      ${items}
    </ul>`
  );
}

function renderChapter({ report, cards }: Chapter, folder: string): Content {
  const marks = marksOf(report, cards);
  const blocks = report.kind === 'draft' ? draftBlocks(report.text, formatOf(report.path), [...marks.keys()]) : [];
  const beside = blocks.map((block) => block.marks.flatMap((mark) => marks.get(mark) ?? []));
  const placed = new Set(beside.flat());
  const apart = cards.filter((card) => !placed.has(card));
  const rows = blocks.map(
    ({ content }, index) =>
      html`<div class="row">
        <div class="prose" dir="auto">${content}</div>
        <div>${beside[index]?.map((card) => renderCard(card, 'beside', report, folder))}</div>
      </div>`,
  );
  const list = (heading: string, listed: Card[]): Content =>
    listed.length > 0 && [html`<h3>${heading}</h3>`, listed.map((card) => renderCard(card, 'apart', report, folder))];
  return html`<article>
    <h2>${displayPath(report.path, folder)}</h2>
    ${rows}
    ${list(
      blocks.length > 0 ? 'Further claims' : 'Claims',
      apart.filter((card) => card.claim),
    )}
    ${list(
      'Findings',
      apart.filter((card) => !card.claim),
    )}
    ${renderSources(Object.values(report.sources), folder)}
  </article>`;
}

/** A claim that reaches back over another is marked only from where that one ends. */
function marksOf(report: Report, cards: Card[]): Map<Mark, Card> {
  const spans = cards.flatMap((card) =>
    card.claim?.span && card.path === report.path ? [{ card, ...card.claim.span }] : [],
  );
  const marks = new Map<Mark, Card>();
  let reached = 0;
  for (const { card, start, end } of spans.sort((a, b) => a.end - b.end)) {
    if (end <= reached) continue;
    const tone = toneOf(card);
    const paint = (content: Content): Content => html`<mark class="${tone}">${content}</mark>`;
    const label = html`<a class="label ${tone}" href="#${card.anchor}" title="${titleOf(card)}">${card.number}</a>`;
    marks.set({ start: Math.max(start, reached), end, paint, label }, card);
    reached = end;
  }
  return marks;
}

function renderSources(sources: SourceSummary[], folder: string): Content {
  const rows = sources.map(({ key, title, authors, date, url, path, confidential }) => {
    const link = url && /^https?:\/\//i.test(url) ? html`<a href="${url}">${url}</a>` : url;
    const cells = confidential
      ? [key, 'Confidential', '', '']
      : [
          key,
          [authors?.join(', '), title].filter(Boolean).join(': '),
          date ?? 'undated',
          link ?? (path && displayPath(path, folder)),
        ];
    return html`<tr>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  });
  const head = ['Key', 'Source', 'Date', 'Where'].map((name) => html`<th>${name}</th>`);
  return (
    rows.length > 0 &&
    html`<h3>Sources</h3>
      <table class="sources">
        <thead>
          <tr>
            ${head}
          </tr>
        </thead>
        ${rows}
      </table>`
  );
}
