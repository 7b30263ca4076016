import { capitalise, decapitalise } from './letter-case';
import { subjectOf } from './clauses';
import { findVerbs } from './verbs';

const LEAD =
  /^(?:(?:But|And|Yet|However|Meanwhile|Still|Also|Later|Today|Now),? |(?:In|By|Since|Last|On) [^,]{1,30}, )?/;
const PRONOUN = /^(?:it|they|he|she|its|their|his|her)\b(?!['’])/i;
const BODY =
  /^the (?:company|firm|group|agency|authority|council|department|ministry|organi[sz]ation|charity|bank|university|operator|regulator|party|union|club|band|team|city|town|country|drug|film|album|scheme|programme|program|project|service|system|model)\b(?!-| of | that | which )/i;
// In "It is likely that" and "It takes an hour to", "it" stands for nothing.
const EMPTY_IT =
  /^it (?:(?:\w+ )?(?:is|was|be|been|seems|appears|remains|became)(?: \S+){0,3} (?:that|to|whether|if|how|why|when|who)\b|(?:seems|appears|turns out|turned out|follows|takes|took|rain|snow)|(?:is|was) (?:not )?(?:time|\d))/i;
const ACTS =
  /^it (?:also |now |then |later |has |had )*(?:sa(?:id|ys)|plan|announc|report|employ|expect|add|found|estimat|hire|den(?:y|ie)|agree|claim|want|decid|vote)/i;
const LEANS =
  /^(?:\S+,? ){0,4}?(?:it|its|they|their|them|he|she|his|her|this|that|these|those|such|both|the (?:former|latter|same|figure|number|rest|others?|rise|fall|increase|decline|change))\b|^(?:但是?|而|同时，?)?(?:它|他|她|其|该|这|此|上述)/i;
const CHINESE_BODY = /^该(公司|局|市|校|院|机构|项目|部门|银行)/;
const OFFICE =
  /\b(?:\w+(?:man|woman|person)|mayor|minister|president|governor|senator|councillor|chair|chief|executive|director|leader|founder|owner|manager|officer|secretary|commissioner|judge|lawyer|doctor|professor|author)$/i;
const LONGEST_SUBJECT = 8;

/** Whether the text needs what came before it to be understood. */
export function leansOnContext(text: string): boolean {
  return LEANS.test(text) || BODY.test(text.replace(LEAD, '')) || /^\p{Ll}+ /u.test(text);
}

/**
 * The text with an opening "It", "Their" or "The company" replaced by the subject of the sentence before.
 * A wrong guess would make a true claim look false, so it gives `undefined` wherever another reading is likely.
 */
export function resolveReference(text: string, previous: string): string | undefined {
  const body = CHINESE_BODY.exec(text);
  if (body) {
    const name = new RegExp(String.raw`^(?:\d+年，?)?([^\d，。该的了在和与]{2,10}${body[1]})`).exec(previous)?.[1];
    return name && name + text.slice(body[0].length);
  }
  const lead = LEAD.exec(text)?.[0] ?? '';
  const rest = text.slice(lead.length);
  const reference = (PRONOUN.exec(rest) ?? BODY.exec(rest))?.[0];
  const subject = reference && namedSubject(previous);
  if (!reference || !subject || !refersTo(reference.toLowerCase(), rest, subject, previous)) return undefined;
  const possessive = /^(?:its|their|his|her)$/i.test(reference) ? (subject.endsWith('s') ? '’' : '’s') : '';
  return lead + (lead === '' ? capitalise(subject) : decapitalise(subject)) + possessive + rest.slice(reference.length);
}

function namedSubject(sentence: string): string | undefined {
  const subject = subjectOf(sentence.replace(LEAD, ''))?.replace(/, [^,]+,$/, '');
  if (!subject || subject.split(' ').length > LONGEST_SUBJECT || /[,:;“"(]/.test(subject)) return undefined;
  return /^(?:it|they|he|she|we|I|you|there|this|that|these|those|no\w*|some\w+|what|when|if|although|while|after|few|the source)\b/i.test(
    subject,
  )
    ? undefined
    : subject;
}

function refersTo(reference: string, text: string, subject: string, previous: string): boolean {
  const head = subject.split(/ (?:of|in|at|for|from|on|with) /, 1)[0] ?? '';
  const isName = /^(?:[Tt]he )?(?:\p{Lu}[\p{L}\d.&'’-]*(?: |$))+$/u.test(head);
  const plural =
    /[^su'’]s$|\b(?:people|children|women|men|police)$| and /i.test(head) && !(isName && head.includes(' '));
  const isPerson = /^(?:Mr|Mrs|Ms|Dr|Prof|Professor|Mayor|President|Senator|Judge)\b/.test(subject);
  const predicate = previous.slice(previous.indexOf(subject) + subject.length).replace(/^, (?:which|who) [^,]+,/, '');
  const object =
    predicate.slice(findVerbs(predicate)[0]?.end ?? 0).split(/\b(?:in|on|at|by|during|since|last|for)\b/, 1)[0] ?? '';
  const namesAnother = /\s\p{Lu}\p{L}/u.test(object);

  if (reference.startsWith('the ')) {
    if (head.toLowerCase().endsWith(reference.slice(3))) return subject.toLowerCase() !== reference;
    const couldBeIt = /company|firm|group|operator|organi|agency|charity|bank/.test(reference);
    return couldBeIt && isName && !plural && !isPerson && !namesAnother && !predicate.includes(reference.slice(3));
  }
  if (/^(?:he|she|his|her)$/.test(reference)) {
    const isSomebody = OFFICE.test(head) || (isName && !plural && !/^the /i.test(subject));
    return isSomebody && !namesAnother && !object.split(/[\s,.]+/).some((word) => OFFICE.test(word));
  }
  if (/^the(?:y|ir)$/.test(reference)) return plural && !/\b[a-z]{2,}[^su\W]s\b|\bpeople\b/.test(object);
  if (plural || isPerson || OFFICE.test(head) || EMPTY_IT.test(text)) return false;
  const isDefinition = /^,? ?(?:[^,]+, )?(?:is|was) (?:an?|the) /.test(predicate);
  return (
    isDefinition || (ACTS.test(text) && !namesAnother) || !(namesAnother || /\b(?:an?|the|its|that)\b/.test(object))
  );
}
