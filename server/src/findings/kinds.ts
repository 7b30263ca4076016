import { brokenConfig } from './broken-config';
import { brokenInclude } from './broken-include';
import { brokenSignOff } from './broken-sign-off';
import { brokenEntry, brokenSources, duplicateSource } from './catalogue-problems';
import { draftProblems } from './draft-problems';
import type { FindingKind, FindingRule } from './finding';
import { hedged } from './hedged';
import { HINT_KINDS } from './hints/hints';
import { misquote } from './misquote';
import { noSourceText } from './no-source-text';
import { placeholder } from './placeholder';
import { unknownSource } from './unknown-source';
import { unusedSource } from './unused-source';
import { unverifiedPointer } from './unverified-pointer';
import { webProblems } from './web-problems';
import { wrongPage } from './wrong-page';

export const FINDING_RULES: readonly FindingRule[] = [
  misquote,
  wrongPage,
  placeholder,
  hedged,
  unknownSource,
  noSourceText,
  unverifiedPointer,
  ...webProblems,
  unusedSource,
  duplicateSource,
  brokenEntry,
  brokenSources,
  brokenConfig,
  brokenSignOff,
  brokenInclude,
  ...draftProblems,
];

export const FINDING_KINDS: readonly FindingKind[] = [
  ...FINDING_RULES,
  ...HINT_KINDS.map(({ code, description, onByDefault }): FindingKind => {
    return { code, description, severity: onByDefault ? 'information' : 'off' };
  }),
];

const KINDS_BY_CODE = new Map(FINDING_KINDS.map((kind) => [kind.code, kind]));

export function kindOf(code: string): FindingKind | undefined {
  return KINDS_BY_CODE.get(code);
}

export function severityOf(
  code: string,
  chosen: Record<string, FindingKind['severity'] | undefined>,
): FindingKind['severity'] {
  return chosen[code] ?? kindOf(code)?.severity ?? 'off';
}

/** The page of docs/, with its anchor, that explains a status or a finding. */
export function docsPageOf(code: string): string {
  return `${HINT_KINDS.some((kind) => kind.code === code) ? 'hints' : 'findings'}.md#${code}`;
}
