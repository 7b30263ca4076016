import { contains, overlaps, type Span } from '../../text/span';
import { spanOfMatch } from '../grammar/scan';

/** The part of a sentence that belongs to one figure, or to a few that go together ("rose 20% to 4.1 million"). */
export interface Clause {
  span: Span;
  /** What follows it without narrowing it: ", angering riders". */
  tail: Span;
}

export interface Layout {
  clauses: Clause[];
  /** What holds for every clause, such as an opening "In Leeds, …". */
  shared: Span[];
  /** "Annual report 2025:" */
  labels: Span[];
  /** "The council said that", "according to the survey". */
  attributions: Span[];
  /** The cells of a table row take nothing from each other. */
  isRow: boolean;
}

// Where a sentence may be cut, best first.
const BOUNDARIES = [
  /[;；]/g,
  /,? (?:while|whereas|but|although|though|yet) |，(?:而|但)/gi,
  /, and /gi,
  /,(?= )|[，()（）—]| – | -- /g,
  / and | or |[、和及]/gi,
  / (?:compared (?:with|to)|versus|vs\.?|against|based on|including|with|after|before|until|as|from a|for a|on a|when|plus) | to (?=\w+'s )/gi,
];
const NARROWING_TAIL =
  /^\W*(?:and|or|in|among|for|at|on|per|of|by|from|with|excluding|except|not|only|if|unless|as of|compared|versus|vs|than|based|after|as|when|plus|against)\b|^[、和及]/i;
const SPEAKS = 'said|says|say|told \\w+|announced|stated|states|wrote|added|noted|confirmed';
const FINDS =
  'found|finds|show(?:s|ed|n)?|reported|reports|revealed|reveals|indicated?|indicates|concluded|estimated|estimates';
const ATTRIBUTION = new RegExp(
  [
    String.raw`\baccording to [^,;.]{1,80}(?:,|(?=[.;]|$))`,
    String.raw`^[^,;:]{1,80}? (?:(?:${SPEAKS})(?: that|,)?|(?:${FINDS}) that) `,
    String.raw`, (?:[^,;]{1,60} (?:${SPEAKS}|${FINDS})|(?:said|says) [^,;]{1,60})(?:,|(?=\W*$))`,
    String.raw`^[^，。]{1,30}?(?:显示|表明|指出|表示|介绍|报道|统计|称|说)[，：,:]`,
  ].join('|'),
  'gi',
);
const BRACKET_REACH = 40;
const LABEL = /^[^:：;]{1,120}(?:: |：)(?=.{12})/;

/** Divides a sentence among its anchors: the figures, directions and dates that each need a clause. */
export function layOut(text: string, anchors: Span[], figures: Span[]): Layout {
  const isFree = (span: Span): boolean => !figures.some((figure) => overlaps(figure, span));
  const labelled = LABEL.exec(text);
  const label =
    labelled && isFree(spanOfMatch(labelled)) && hasSubject(text, labelled[0].length, figures)
      ? spanOfMatch(labelled)
      : undefined;
  const start = label?.end ?? 0;
  const attributions = Array.from(text.slice(start).matchAll(ATTRIBUTION), spanOfMatch)
    .map((span) => ({ start: span.start + start, end: span.end + start }))
    .filter(isFree);
  const inBody = anchors.filter(
    (anchor) => anchor.start >= start && !attributions.some((span) => contains(span, anchor)),
  );

  const cuts = inBody.flatMap((anchor, index) => {
    const next = inBody[index + 1];
    return (next && bestBoundary(text, anchor.end, next.start)) ?? [];
  });
  const opening = openingOf(text, start, inBody[0]);
  const clauses = [opening?.end ?? start, ...cuts].map((from, index): Clause => {
    const end = cuts[index] ?? text.length;
    const lastAnchor = inBody.findLast((anchor) => anchor.start < end);
    const tailStart = lastAnchor ? tailStartOf(text, lastAnchor.end, end) : end;
    return { span: { start: from, end: tailStart }, tail: { start: tailStart, end } };
  });
  return { clauses, shared: opening ? [opening] : [], labels: label ? [label] : [], attributions, isRow: false };
}

/** In "Trips: 4.1 million" the words before the colon are the subject, not a label. */
function hasSubject(text: string, start: number, figures: Span[]): boolean {
  const first = figures.find((figure) => figure.start >= start);
  return !first || /\p{L}{2}/u.test(text.slice(start, first.start)) || text.startsWith(' of ', first.end);
}

function bestBoundary(text: string, from: number, to: number): number | undefined {
  // A figure alone in brackets restates the one before it.
  const around = text.slice(Math.max(0, from - BRACKET_REACH), to + BRACKET_REACH).replace(/[(（](□+)[)）]/g, ' $1 ');
  const between = around.slice(Math.min(from, BRACKET_REACH)).slice(0, to - from);
  for (const boundary of BOUNDARIES) {
    const found = Array.from(between.matchAll(boundary));
    // After an aside, the last comma begins the next clause; otherwise the first does.
    const match =
      found.length > 1 && /^\W*(?:up|down|from|compared)?\W*$/.test(between.slice(found.at(-1)?.index))
        ? found.at(-1)
        : found[0];
    if (match) return from + match.index;
  }
  return undefined;
}

function openingOf(text: string, start: number, firstAnchor: Span | undefined): Span | undefined {
  const lead = text.slice(start, firstAnchor?.start);
  const comma = /^(?:in|at|among|for|across|on|during|by|under|over|within|between|last|this)\b[^,]*,|^[^，]*，/i.exec(
    lead,
  );
  return comma ? { start, end: start + comma[0].length } : undefined;
}

function tailStartOf(text: string, from: number, end: number): number {
  for (const match of text
    .slice(from, end)
    .matchAll(
      /,(?= )|[;；，—]| – |(?<! of) (?=(?:which|because|despite|amid|but|while|although) )| and(?= (?:the|its|their) (?:\w+ ){1,2}(?:was|were|is|are|ha[sd]|have) )/g,
    )) {
    const rest = text.slice(from + match.index, end);
    const isListed = /^, [\w -]{1,24}(?:,| and | or )/.test(rest) && !/^, \w+ing\b/.test(rest);
    if (!isListed && (!NARROWING_TAIL.test(rest) || /^, and |^ and /.test(rest))) return from + match.index;
  }
  return end;
}
