import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { parseDraft } from '../support/drafts';
import { findProgram } from '../support/prerequisites';

const pandoc = findProgram('pandoc');

const KEYS = [
  'a',
  'Ode2019',
  '_a',
  '1a',
  'a:b',
  'a.b',
  'a-b_c',
  'a/b',
  'a--b',
  'a#b',
  'a$b%c&d',
  'a+b?c',
  'a<b>c~d',
  'müller',
  '张三',
  'http://example.org/a',
  '{a.}',
  '{a;b}',
  '{a{b}c}',
  '{https://example.org/a?b=c&d=}',
];
const SHAPES = [
  'Fares rose [KEY].',
  'Fares rose [-KEY].',
  'Fares rose [see KEY, pp. 33-35; also @z, chap. 1].',
  'Fares rose [KEY, p. 4 and *passim*; @z].',
  'Fares rose [KEY{ii, A, D-Z}, with a suffix].',
  'Fares rose [KEY, {pp. iv, vi-xi} with a suffix].',
  'Fares rose [see\nKEY;\n@z].',
  'Fares rose [KEY][@z].',
  'KEY says that fares rose.',
  'KEY [p. 33] says that fares rose.',
  'KEY [p. 33; see also @z] says that fares rose.',
  'Ode said so in -KEY.',
  'Fares rose, says KEY.',
  'Fares rose, says KEY: twice.',
  "Fares rose in KEY's count.",
  'Fares rose (KEY).',
  'Fares rose, says *KEY*, and **so [@z]**.',
  'Fares rose "KEY" says.',
  '[KEY] says that fares rose.',
  '- Fares rose [KEY].',
  '> Fares rose [KEY].',
  '# Fares rose [KEY]',
  '| a |\n|---|\n| Fares rose [KEY] |',
  'Fares rose.^[See KEY.]',
  'Fares rose [KEY, see [the map](a.png)].',
  'Fares `rose [KEY]` and $x [@z]$ <!-- @y -->.',
  'Write to deskKEY or \\KEY.',
];

function citedByPandoc(node) {
  if (typeof node !== 'object' || node === null) return [];
  if (node.t === 'Cite')
    return node.c[0].flatMap((citation) => [citation.citationId, ...citedByPandoc(citation.citationSuffix)]);
  return Object.values(node).flatMap(citedByPandoc);
}

test.skipIf(!pandoc).each(SHAPES)(
  '%j gives the keys that pandoc gives',
  (shape) => {
    const text = KEYS.map((key) => shape.replaceAll('KEY', () => `@${key}`)).join('\n\nText.\n\n');
    const tree = JSON.parse(execFileSync(pandoc!, ['--from=markdown', '--to=json'], { input: text, encoding: 'utf8' }));
    const found = parseDraft(text, { format: 'quarto' }).claims.flatMap((claim) =>
      claim.citations.map(({ key }) => key),
    );
    expect(found).toEqual(citedByPandoc(tree.blocks));
  },
  60_000,
);
