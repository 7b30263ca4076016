import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json';
import { editorSettingsSchema, readSettings } from '../../server/src/lsp/settings';

const declared = new Map<string, any>(
  manifest.contributes.configuration
    .flatMap(({ properties }) => Object.entries(properties))
    .map(([name, value]) => [name.replace('citeproof.', ''), value]),
);

describe('reading settings', () => {
  it('lays each layer over the last, wrapped in our name or not', () => {
    const { settings } = readSettings({ checkOn: 'save', signer: 'A' }, null, { citeproof: { signer: 'B' } });
    expect(settings).toMatchObject({ checkOn: 'save', signer: 'B', judge: 'local' });
  });

  it('keeps the sound ones, and sends nothing anywhere while one is wrong', () => {
    const { settings, problem } = readSettings({ judge: 'openai', judgeUrl: 'htp:/mine', checkOn: 'save' });
    expect(settings).toMatchObject({ judge: 'local', checkOn: 'save' });
    expect(problem).toContain('citeproof.judgeUrl');
  });
});

describe('the manifest', () => {
  it("declares each of the server's settings, with the server's default", () => {
    const defaults: any = { thresholds: {} };
    for (const [name, { default: value }] of declared) {
      const [first, second] = name.split('.');
      if (second) (defaults[first!] ??= {})[second] = value;
      else defaults[name] = value;
    }
    expect(Object.keys(defaults)).toEqual(expect.arrayContaining(Object.keys(editorSettingsSchema.shape)));
    expect(editorSettingsSchema.parse(defaults)).toEqual(editorSettingsSchema.parse({}));
  });

  it('lets a workspace set nothing that chooses a judge, an address, a folder or a host', () => {
    const open = [...declared]
      .filter(([, { scope }]) => !['application', 'machine'].includes(scope))
      .map(([name]) => name);
    expect(open).toEqual(['checkOn', 'markSupported', 'linksAsCitations', 'thresholds.accept', 'thresholds.reject']);
  });

  it('has every setting and command in the guide', () => {
    const guide = fs.readFileSync('docs/vs-code.md', 'utf8');
    const names = [
      ...[...declared.keys()].map((name) => `\`${name}\``),
      ...manifest.contributes.commands.map(({ title }) => title.replace('…', '')),
    ];
    expect(names.filter((name) => !guide.includes(name))).toEqual([]);
  });
});
