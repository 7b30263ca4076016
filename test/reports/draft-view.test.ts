import { expect, it } from 'vitest';
import { draftBlocks } from '../../server/src/reports/html/draft-view';
import { html } from '../../server/src/reports/html/markup';

/** The claims stand between « and » in the fixture. Each is painted as {…} and labelled #. */
function typeset(fixture: string) {
  const marks = [...fixture.matchAll(/«([^»]*)»/g)].map((match, index) => ({
    start: match.index - 2 * index,
    end: match.index - 2 * index + match[1].length,
    paint: (content) => ['{', content, '}'],
    label: '#',
  }));
  const page = html`${draftBlocks(fixture.replace(/[«»]/g, ''), 'markdown', marks).map(({ content }) => content)}`
    .source;
  return page.replace(/>\n +</g, '><');
}

it.each([
  ['Before. «It rose [1].» After.', '<p>Before. {It rose [1].}# After.</p>'],
  ['*A. «It rose* fast [1].»', '<p><em>A. {It rose}</em>{ fast [1].}#</p>'],
  ['A &amp; B\\*. «R&eacute;sum&eacute; [1].»', '<p>A &#38; B*. {Résumé [1].}#</p>'],
  ['> «It\n> rose [1].»', '<blockquote><p>{It\nrose [1].}#</p></blockquote>'],
  ['3. «It rose.[^a]»', '<ol start="3"><li><p>{It rose.[^a]}#</p></li></ol>'],
  ['| a |\n| - |\n| «b [1]» |', '<table><tr><td>a</td></tr><tr><td>{b [1]}#</td></tr></table>'],
  ['---\nreferences: secret\n---\n\n# «Up [1]»', '<h3>{Up [1]}#</h3>'],
  ['---\nreferences: secret\n...\n\nText.', '<p>Text.</p>'],
])('typesets %j', (fixture, expected) => {
  expect(typeset(fixture)).toBe(expected);
});
