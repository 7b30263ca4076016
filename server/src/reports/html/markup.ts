/** Text that is already HTML. Only the `html` tag makes it, so all else is escaped on its way in. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

export function html(strings: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(strings.map((literal, index) => literal + render(values[index])).join(''));
}

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === 'string' || typeof content === 'number') {
    return String(content).replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
  }
  return content ? content.map(render).join('') : '';
}
