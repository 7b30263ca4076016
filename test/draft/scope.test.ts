import { expect, test } from 'vitest';
import { parseDraft, pictureOf } from '../support/drafts';

test.each([
  'First sentence. Second sentence. «Only the last [1].»',
  '«Fares rose [1]», but «ridership fell [2].»',
  '«Fares rose [1]», and the mayor was furious.',
  'Although «fares rose,[1]» «ridership grew.[2]»',
  '«Smith [1] found that fares rose», whereas «Jones [2] found no change.»',
  '«Fares rose 4% in 2023 [1] and 6% in 2024 [2].»',
  '«Oslo [1] and Rome [2] have ferries.»',
  '«The ferry [1], which was new, sank.»',
  '«If fares rose [1], and trips fell [2], it would close.»',
  '«The pier was built in 1990 [1] and opened in 1992 [2].»',
  '«Fares rose, but ridership fell [1].»',
  '«客流增长了4%[1]»，但«票价下降了[2]。»',
  '«根据年度报告[1]，客流增长了4%[2]。»',
  'Before. «She said, "We won. It was hard." [1]» After.',
  '«“We won [1]. It was hard,” she said.»',
  'Before. «“We won,” said Ode, a pilot. “It was hard.” [1]» After.',
  '«“We won,” said Ode [1].» «“It was hard.” [2]»',
  '1. «Shade lowers fares (Ode 2019).»\n2. «Shade lowers 2019 fares [@lee].»',
  '**Fares**\n«The fare rose [1].»',
  'Ferry\n: «It is a boat [1].»',
  '«“很好。”他说[1]。»',
  '> «One thing. Another thing. [1]»',
  '> «One thing.\n>\n> — The harbour master [1]»',
  '> «One thing [1].» Another thing.',
  '> «One thing [1].» Two. «Three [2].»',
  'Before. «She wrote [1]:\n\n> One thing. Another thing.»',
])('%j', (picture) => {
  expect(pictureOf(picture.replace(/[«»]/g, ''))).toBe(picture);
});

test('a claim says when its marker covers more than its sentence', () => {
  const notes = parseDraft('One. Two [1].\n\n> One. Two. Three. [1]').claims.map((claim) => claim.scopeNote);
  expect(notes).toEqual([undefined, 'The marker is taken to cover all 3 sentences of the block quote.']);
});

test.each([
  ['Acme opened in 1990. It employs 40 people [1].', 'Acme employs 40 people.'],
  ['Acme opened in 1990.\n\nIt grew fast. In 2020, the company closed [1].', 'In 2020, Acme closed.'],
  ['The new ferries arrived in May. Their engines are electric [1].', 'The new ferries’ engines are electric.'],
  ['Captain Ode retired in May. She was 70 [1].', 'Captain Ode was 70.'],
  ['In 2024, the council raised fares [1] and cut routes [2].', 'In 2024, the council cut routes.'],
  ['The report found that:\n\n- trips rose\n- fares fell [1]', 'The report found that fares fell'],
  ['| City | Trips |\n|-|-|\n| Oslo | 4m [1] |', 'Oslo, Trips: 4m'],
  ['港务公司去年成立。该公司有40名员工[1]。', '港务公司有40名员工。'],
  ['Maria Lopez runs the clinic. She said waits had doubled [1].', 'Maria Lopez said waits had doubled.'],
  ['The mayor spoke on Monday. He said fares would rise [1].', 'The mayor said fares would rise.'],
  ['Acme, which makes bikes, opened in 1990. The firm employs 40 [1].', 'Acme employs 40.'],
  ['The mayor met the minister. He resigned [1].', undefined],
  ['The council bought a ferry. It cost $4m [1].', undefined],
  ['The ferry sank. It is likely that fares will rise [1].', undefined],
  ['Ode met Lee. He resigned [1].', undefined],
  ['Fares rose. It was a surprise [1].', undefined],
  ['Acme opened.\n\n# Later\n\nIt closed [1].', undefined],
])('%j stands alone as %j', (text, standalone) => {
  expect(parseDraft(text).claims.at(-1)!.standalone).toBe(standalone);
});

test('context is given only where it is needed, with what it cites', () => {
  const [, leaning, free] = parseDraft('The council bought a ferry [@ode]. It cost $4m [1]. Fares rose [2].').claims;
  expect(leaning).toMatchObject({
    context: 'The council bought a ferry.',
    contextTargets: [{ kind: 'key', key: 'ode' }],
  });
  expect(free.context).toBeUndefined();
});

test.each([
  ['See also [1].', 'pointer'],
  ['For a review, see @ode.', 'pointer'],
  ['We used the tide tables [1].', 'pointer'],
  ['Analyses were performed using R [1].', 'pointer'],
  ['Ferries are old [see also @ode; @lee].', 'pointer'],
  ['详见年度报告[1]。', 'pointer'],
  ['Source: Harbour Authority [1].', 'pointer'],
  ['Data from [1] and [2].', 'pointer'],
  ['Following @ode, we measured the tide at noon.', 'pointer'],
  ['Depth was measured as described previously [1].', 'pointer'],
  ['Data from the pier show a rise [1].', 'assertion'],
  ['We used a paint that kills barnacles [1].', 'assertion'],
  ['Ferries are old [see @ode].', 'assertion'],
  ['Ferries are old [@lee; see also @ode].', 'assertion'],
  ['We used 40% less fuel [1].', 'assertion'],
  ['We used the model, which is the most accurate [1].', 'assertion'],
  ['See-through hulls are rare [1].', 'assertion'],
  ['> We used force [1].', 'assertion'],
])('%j is a %s', (text, role) => {
  expect(parseDraft(text).claims.map((claim) => claim.role)).toEqual([role]);
});

// A claim that must be ignored is the word "Off".
test.each([
  'On [1]. Off [2]. <!-- citeproof: ignore --> On [3].',
  'Off [1]. Off [2]. <!-- citeproof: ignore-line -->\nOn [3].',
  '<!-- citeproof: ignore-next-line -->\nOff [1].\nOn [2].',
  '<!-- citeproof: ignore -->\n\nOff [1].\nOff [2].\n\nOn [3].',
  'On [1].\n\n<!-- citeproof: ignore-start -->\nOff [2].\n\n- Off [3].\n\n<!-- citeproof: ignore-end -->\nOn [4].',
  'Off [1].\n\n<!-- citeproof: ignore-file -->',
  '`<!-- citeproof: ignore-file -->`\n\nOn [1].',
])('ignoring in %j', (text) => {
  const { claims } = parseDraft(text);
  expect(claims.map((claim) => (claim.ignored ? 'Off' : 'On'))).toEqual(text.match(/Off|On/g));
});

test('a marker that covers no sentence is reported, and a link on its own is not', () => {
  expect(parseDraft('Fares rose.\n\n[1]').problems).toMatchObject([{ code: 'stray-marker' }]);
  expect(parseDraft('- [[Harbour notes]]\n\nhttps://example.org', { linksAsCitations: true }).problems).toEqual([]);
});

test('a misspelt comment is reported', () => {
  expect(parseDraft('Fares rose [1]. <!-- citeproof: ingore -->').problems).toMatchObject([{ code: 'bad-comment' }]);
});
