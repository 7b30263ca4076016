import { parseHTML } from 'linkedom';
import { parse, serialize } from 'parse5';

/** The part of the DOM that is used here. The project's types leave the browser's out. */
export interface DomNode {
  nodeType: number;
  textContent: string | null;
  childNodes: DomNode[];
}

export interface DomElement extends DomNode {
  localName: string;
  innerHTML: string;
  parentElement: DomElement | null;
  children: DomElement[];
  getAttribute(name: string): string | null;
  setAttribute(name: string, value: string): void;
  querySelector(selector: string): DomElement | null;
  querySelectorAll(selector: string): DomElement[];
  closest(selector: string): DomElement | null;
  contains(other: DomElement): boolean;
  remove(): void;
}

export interface Page extends Pick<DomElement, 'querySelector' | 'querySelectorAll'> {
  body: DomElement;
}

export function isElement(node: DomNode): node is DomElement {
  return node.nodeType === 1;
}

export function isText(node: DomNode): boolean {
  return node.nodeType === 3;
}

/** Parse5 supplies the tags that a page leaves out, as a browser would. Linkedom does not, but has the DOM. */
export function parsePage(html: string): Page {
  return (parseHTML(serialize(parse(html))) as unknown as { document: Page }).document;
}
