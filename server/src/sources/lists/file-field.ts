import type { Attachment } from '../entry';

/**
 * The paths in a bibliography's `file` field, best first. Zotero and JabRef write `label:path:type`, Mendeley
 * `:path:type` and Better BibTeX the path alone. A semicolon parts several, and a backslash escapes.
 */
export function parseFileField(field: string, base: string): Attachment[] {
  const plain = field
    .replace(/\$\\backslash\$/g, '\\')
    .replace(/\{\\([_&%#~])(?:\{\})?\}/g, '$1')
    .replace(/\s*[\r\n]\s*/g, ' ');
  const paths = splitUnescaped(plain, ';').map(pathIn);
  return attachmentsOf(paths, base);
}

/** Web addresses are left out, and a PDF comes before a saved page. */
export function attachmentsOf(paths: string[], base: string): Attachment[] {
  const rank = (path: string): number => (/\.pdf$/i.test(path) ? 0 : 1);
  return paths
    .filter((path) => path && !/^(https?:)?\/\/[^/]+\.[a-z]+\//i.test(path))
    .sort((a, b) => rank(a) - rank(b))
    .map((path) => ({ path, base }));
}

function pathIn(item: string): string {
  const parts: string[] = [];
  for (const part of splitUnescaped(item.trim(), ':')) {
    const endsDriveOrScheme = /^([a-z]|file|https?)$/i.test(parts.at(-1) ?? '') && /^[\\/]/.test(part);
    parts.push(endsDriveOrScheme ? `${parts.pop()}:${part}` : part);
  }
  const isTriple = parts.length >= 3;
  const path = isTriple ? parts[1]! : parts.join(':').replace(/^:|:(?:pdf|application\/pdf)$/gi, '');
  // In a bare Windows path a backslash parts folders, even before "_".
  return isTriple ? path.replace(/\\([\\:;{}$&%#])/g, '$1') : path.replace(/\\([:;])/g, '$1');
}

function splitUnescaped(text: string, separator: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let i = 0; i < text.length; i++) {
    if (text[i] === '\\') i++;
    else if (text[i] === separator) {
      parts.push(text.slice(start, i));
      start = i + 1;
    }
  }
  return [...parts, text.slice(start)];
}
