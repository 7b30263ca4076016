// How often each hint fires on published prose, and what the hints cost an edit.
// `--list CODE` prints what one flags, to be read; `--tuning` uses the half that the rules were adjusted on;
// `--packages FOLDER` restates the READMEs under a node_modules folder instead.
import { parseArgs } from 'node:util';
import type { ParseOptions } from '../server/src/draft/draft';
import { createDraftParser } from '../server/src/draft/parser';
import { createRetriever } from '../server/src/evidence/retriever';
import { evidenceAt, sentencesIn } from '../server/src/findings/hints/backing';
import type { CheckedClaim, HintContext } from '../server/src/findings/hints/hint';
import { HINT_KINDS, hintForClaim } from '../server/src/findings/hints/hints';
import { leaningWords } from '../server/src/findings/hints/leaning-after-removal';
import { secondLook } from '../server/src/findings/hints/second-look';
import { createSentenceHinter } from '../server/src/findings/hints/sentence-hints';
import type { Source } from '../server/src/sources/source';
import { sha256 } from '../server/src/text/hash';
import { countWords } from '../server/src/text/words';
import type { EvalRow } from './accuracy/eval-rows';
import { packageReadmes, pagesOf, rowsOf, sourceOf, sourcesOf } from './hints/published-prose';
import { printAgainstTarget, quantile } from './target';

type Flag = [code: string, shown: string];

const OPTIONS: ParseOptions = { format: 'markdown', linksAsCitations: false };
const CONTEXT: HintContext = { today: new Date('2026-01-01'), sourceRanks: [], sourcesOfKinds: async () => [] };
const DOUBT =
  /\b(estimat|forecast|project|predict|expect|anticipat|illustrat|hypothetic|evidence|proof|found|shown)\w* ?/gi;
const EDIT_TARGET_MS = 5;
const allOn = (): boolean => true;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: { list: { type: 'string', multiple: true }, tuning: { type: 'boolean' }, packages: { type: 'string' } },
  });
  const rows = rowsOf(values.tuning ? 'tuning' : 'held-out');
  const pages = pagesOf(rows);
  const claims = rows.filter(({ label }) => label !== 'contradicted');
  // Pages of one site repeat their boilerplate.
  const flags = [...new Map(pages.flatMap(flagsOnPage).map((flag) => [flag.join(), flag])).values()];
  for (const row of claims) flags.push(...(await flagsOnClaim(row)));
  const sources = values.packages ? packageReadmes(values.packages) : sourcesOf(rows);
  for (const source of sources) flags.push(...(await flagsOnRestatements(source)));

  console.log(`${countWords(pages.join(' ')).toFixed()} words in ${pages.length} pages; ${claims.length} cited claims`);
  console.log(`${countWords(sources.map(({ text }) => text).join(' ')).toFixed()} words restated`);
  const codes = new Set([...HINT_KINDS.map((kind) => kind.code), ...flags.map(([code]) => code)]);
  for (const code of codes) {
    // In the order of their hashes, so that the first so many are a fair sample.
    const found = flags
      .filter(([flagged]) => flagged === code)
      .sort((a, b) => sha256(a[1]).localeCompare(sha256(b[1])));
    console.log(`${code}: ${found.length}`);
    if (values.list?.includes(code)) found.forEach(([, shown], i) => console.log(`  ${i + 1}. ${shown}`));
  }
  if (values.list) return;
  printAgainstTarget('Hints for an edit of 100,000 words', medianEditMs(pages), EDIT_TARGET_MS, 'ms');
}

function flagsOnPage(text: string): Flag[] {
  const draft = createDraftParser().parse(text, OPTIONS);
  const sentences = draft.sentences();
  const flags = createSentenceHinter()(draft, allOn).map(({ sentence, hint }): Flag => {
    return [hint.code, `${sentence.text} => ${/has (.*) and no citation/.exec(hint.message)?.[1] ?? hint.message}`];
  });
  sentences.forEach((sentence, i) => {
    if (leaningWords(sentence.text))
      flags.push(['leaning-if-removed', `${sentences[i - 1]?.text ?? ''} >> ${sentence.text}`]);
  });
  return flags;
}

/** The data's label stands in for the verdict, and the two best sentences by keyword for its evidence. */
async function flagsOnClaim(row: EvalRow): Promise<Flag[]> {
  const source = sourceOf(row);
  const passages = await createRetriever({}).rank(row.claim, source);
  const evidence = passages.slice(0, 2).map((passage) => evidenceAt(source, passage));
  const status = row.label === 'supported' ? 'supported' : 'unsupported';
  const claim: CheckedClaim = { text: row.claim, verdict: { status, supported: null, evidence }, sources: [source] };
  const hint = await hintForClaim(claim, CONTEXT, allOn);
  const [asked] = secondLook([{ ...claim, id: row.id }]);
  const shown = (message: string, quote?: string): string =>
    `[${row.set}] ${row.claim}\n     ${message}\n     > ${quote}`;
  const flags: Flag[] = hint ? [[hint.code, shown(hint.message, hint.evidence[0]?.quote)]] : [];
  return asked ? [...flags, ['second-look', shown(asked.question, evidence[0]?.quote)]] : flags;
}

/** Real overconfidence is rare, so each sentence is also made to cite itself, with its words of doubt struck out. */
async function flagsOnRestatements(source: Source): Promise<Flag[]> {
  const flags = new Map<string, Flag>();
  for (const evidence of sentencesIn(source, { start: 0, end: source.text.length })) {
    if (!/^\p{Lu}.*\.$/u.test(evidence.quote)) continue;
    const text = evidence.quote.replace(DOUBT, '');
    const claim: CheckedClaim = {
      text,
      verdict: { status: 'supported', supported: null, evidence: [evidence] },
      sources: [source],
    };
    const hint = await hintForClaim(claim, CONTEXT, allOn);
    if (hint) flags.set(text, [`restated-${hint.code}`, `${hint.evidence[0]?.quote}\n     ${hint.message}`]);
  }
  return [...flags.values()];
}

function medianEditMs(pages: string[]): number {
  const text = pages.join('\n\n').split(' ').slice(0, 100_000).join(' ');
  const [parser, hinter] = [createDraftParser(), createSentenceHinter()];
  const at = text.indexOf(' the ', text.length / 2);
  const times = Array.from({ length: 41 }, (_, i) => {
    const draft = parser.parse(`${text.slice(0, at)} ${'a'.repeat(i)}${text.slice(at)}`, OPTIONS);
    const start = performance.now();
    hinter(draft, allOn);
    return performance.now() - start;
  });
  return quantile(times, 0.5);
}

void main();
