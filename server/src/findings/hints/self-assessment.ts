import type { Source } from '../../sources/source';
import { anyOf } from '../../text/any-of';
import { parseUrl } from '../../text/url';
import { wordSet } from '../../text/word-set';
import { backingOf } from './backing';
import type { ClaimRule } from './hint';
import { ATTRIBUTED, narrationOf } from './wording';

const PRAISE = anyOf(
  '\\b(safest|fastest|cheapest|greenest|cleanest|finest|strongest|easiest|smartest|healthiest)\\b',
  "(\\b(is|are|has|have|offers?|makes?|remains?) (a|the)|['’]s) (best|leading|foremost|premier)(?![-\\w]| (known|of)\\b)",
  '\\bmost (advanced|accurate|reliable|secure|efficient|effective|trusted|powerful|innovative|sustainable|comprehensive|capable|respected|successful)\\b',
  '\\b((world|industry|market|class)[- ](leading|leader|class)|best[- ]in[- ]class|state[- ]of[- ]the[- ]art|unrivall?ed|unmatched|unparalleled|outperforms?)\\b',
  '\\b(excellent|exemplary|outstanding|strong|robust|rigorous) (safety|record|performance|standards|service|controls|safeguards|governance)\\b',
  '\\b(fully|always) (complie[sd]|compliant|transparent|safe|secure)|\\bacted (lawfully|properly|responsibly|appropriately)\\b|\\bdid nothing wrong\\b',
  '\\b(a|an) (great |huge |resounding )?success\\b|\\b(is|are) (completely |entirely |perfectly )?(safe|secure|reliable)\\b',
  '领先|最安全|最先进|一流',
);
const LEGAL_FORMS = wordSet('the inc ltd llc plc gmbh corp corporation co company group limited');
/** The last part of a host name that says nothing of its owner: the "co" of "co.uk". */
const REGISTRY_LABELS = wordSet('co com org net gov ac edu');
const ASPIRES = /\b(ensure|make sure|(aims?|strives?|wants?|hopes?|tries|try) to)\b/;
const SPEAKS_AS_ITSELF = /\b([Ww]e|[Oo]ur)\b|我们|本公司/;

export const selfAssessment: ClaimRule = {
  code: 'self-assessment',
  description: "A party's praise of itself is stated as a fact.",
  onByDefault: true,

  check(claim) {
    const praise = PRAISE.exec(narrationOf(claim.text));
    if (!praise || ATTRIBUTED.test(claim.text)) return undefined;
    const backing = backingOf(claim);
    const subject = praise.input.slice(0, praise.index + praise[0].length);
    if (ASPIRES.test(subject)) return undefined;
    // One independent source is enough.
    const parties = backing.map(({ source, evidence }) => partyIn(subject, source, evidence.quote));
    if (!backing[0] || parties.includes(undefined)) return undefined;
    return {
      message: `This praise of ${parties[0]} rests only on its own word. Say who says so, or cite an independent source.`,
      evidence: [backing[0].evidence],
    };
  },
};

/** The name, as the claim writes it, of whoever both published the source and is spoken of. */
function partyIn(subject: string, source: Source, quote: string): string | undefined {
  const owners = [source.publisher, ...(source.authors ?? []), siteName(source.url)].filter(
    (name) => name !== undefined,
  );
  const keys = new Set(owners.map(nameKey));
  const names = namesIn(subject);
  const owner =
    names.find((name) => keys.has(nameKey(name))) ??
    owners.find((name) => /\p{Script=Han}/u.test(name) && subject.includes(name));
  if (owner || !SPEAKS_AS_ITSELF.test(quote) || /["“”]/.test(quote)) return owner;
  // With no owner given, a source that says "we" and bears the party's name in its title is the party's.
  const title = source.title ?? source.text.slice(0, 80).split(/[:\n]/, 1)[0]!;
  return names.find((name) => title.startsWith(name) && nameKey(name).length > 3);
}

/** Every run of up to five capitalised words, the longest first. */
function namesIn(text: string): string[] {
  const runs = text.match(/\p{Lu}[\p{L}\d&-]*(?: (?:of |for |& )?\p{Lu}[\p{L}\d&-]*){0,4}/gu) ?? [];
  return runs
    .flatMap((run) => run.split(' ').map((_, dropped, words) => words.slice(0, words.length - dropped).join(' ')))
    .filter((name) => nameKey(name) !== '');
}

function nameKey(name: string): string {
  return (name.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).filter((word) => !LEGAL_FORMS.has(word)).join('');
}

function siteName(url: string | undefined): string | undefined {
  const labels =
    parseUrl(url ?? '')
      ?.hostname.split('.')
      .slice(0, -1) ?? [];
  return labels.findLast((label) => !REGISTRY_LABELS.has(label));
}
