import { describeSignOff, type Report, type ReportedClaim } from '../../engine';
import { isAccepted, type Entry } from '../entries';
import { displayPath } from '../run';
import { describeOrigin } from '../wording';
import { html, type Content } from './markup';

/** An entry with its place on the page. */
export interface Card extends Entry {
  anchor: string;
  /** Claims are numbered, and the draft refers to them by it. */
  number: number | undefined;
}

/** Colour is never the only sign of a status: each has a symbol, a name and its own underline. */
export const STATUS_SIGNS: Record<ReportedClaim['status'], { symbol: string; name: string }> = {
  supported: { symbol: '✓', name: 'Supported' },
  contradicted: { symbol: '✗', name: 'Contradicted' },
  unsupported: { symbol: '!', name: 'No supporting passage' },
  escalate: { symbol: '?', name: 'Needs an editor' },
  unchecked: { symbol: '–', name: 'Not checked' },
};

/** A card that stands apart from the draft repeats its claim. */
export function renderCard(card: Card, place: 'beside' | 'apart', report: Report, folder: string): Content {
  const { claim, range, signOff } = card;
  const where = `${displayPath(card.path, folder)}${range ? `:${range.start.line + 1}` : ''}`;
  const facts = [claim && `cites ${claim.cites.join(', ')}`, claim && describeJudge(claim), where, `id ${card.id}`];
  return html`<aside class="card ${toneOf(card)}" id="${card.anchor}">
    <p class="title">${titleOf(card)}</p>
    ${place === 'apart' && claim && html`<p class="claim">${claim.text}</p>`}
    ${card.reasons.map((reason) => html`<p>${reason}</p>`)} ${renderQuotes(card, report, folder)}
    ${signOff && html`<p class="sign-off">${describeSignOff(signOff)}</p>`}
    <p class="facts">${facts.filter(Boolean).join(' · ')}</p>
  </aside>`;
}

/** The class that colours it. */
export function toneOf(card: Card): string {
  if (isAccepted(card)) return 'signed';
  if (card.claim?.ignored) return 'ignored';
  if (card.claim) return card.code === 'supported' && card.blocking ? 'escalate' : card.code;
  return card.blocking ? 'unsupported' : 'ignored';
}

export function titleOf(card: Card): string {
  const sign = card.claim && STATUS_SIGNS[card.claim.status];
  const notes = [
    isAccepted(card) && 'signed off',
    card.claim?.ignored && 'ignored',
    card.blocking && (!card.claim || card.code === 'supported') && 'blocks publishing',
  ];
  return [sign ? `${card.number} ${sign.symbol} ${sign.name}` : card.code, ...notes].filter(Boolean).join(', ');
}

/** Quotes from one place share a caption. */
function renderQuotes({ code, evidence }: Card, report: Report, folder: string): Content {
  const origins = evidence.map((one) => describeOrigin(one, report, folder));
  return [...new Set(origins)].map((origin) => {
    const quotes = evidence.filter((_, index) => origins[index] === origin);
    return html`<figure>
      ${quotes.map(({ quote }) => html`<blockquote>${quote}</blockquote>`)}
      <figcaption>${code === 'unsupported' && 'Nearest in '}${origin}</figcaption>
    </figure>`;
  });
}

function describeJudge({ judge, supported, contradicted }: ReportedClaim): string | undefined {
  if (supported === null || contradicted === null) return undefined;
  return `judge ${judge}: supported ${supported.toFixed(2)}, contradicted ${contradicted.toFixed(2)}`;
}
