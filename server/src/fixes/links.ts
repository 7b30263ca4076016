import type { Draft } from '../draft/draft';
import { endOfTomlFrontMatter, findField, readFrontMatter } from '../draft/front-matter';
import { type Replacement, shiftSpan } from '../text/span';

/** Says in the YAML front matter, made if need be, that this draft's links are citations. TOML cannot say it. */
export function countLinksAsCitations({ text }: Draft): Replacement[] {
  if (endOfTomlFrontMatter(text) !== undefined) return [];
  const newline = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
  const setting = `citeproof:${newline}  links: true`;
  const yaml = readFrontMatter(text)?.yaml;
  if (!yaml) {
    const start = text.startsWith('\ufeff') ? 1 : 0;
    return [{ span: { start, end: start }, text: ['---', setting, '---', '', ''].join(newline) }];
  }
  // The switch is all that the field can hold, so nothing is lost by writing it afresh.
  const field = findField(yaml.text, 'citeproof');
  if (field) return [{ span: shiftSpan(field, yaml.offset), text: setting }];
  const end = yaml.offset + yaml.text.length;
  return [{ span: { start: end, end }, text: setting + newline }];
}
