import type { Span } from '../../text/span';
import type { EntryList } from '../entry';
import { readCslItems } from './csl';
import { type DataNode, memberOf, parseData } from './data-tree';
import { brokenList, readSourcesMap } from './sources-file';

/** What front matter, or a Quarto project file, says about sources. */
export interface Metadata {
  sourcesFile?: NamedFile;
  bibliographies: NamedFile[];
  /** The entries that stand in it, and its own faults. */
  inline: EntryList;
}

export interface NamedFile {
  /** As it is written. */
  path: string;
  /** The file that names it, and where. */
  namedIn: string;
  span: Span;
}

const OUR_FIELDS = /^["']?(?:sources|bibliography|references)["']?[ \t]*:|^\s{0,9}\{/m;

/** `offset` is where the YAML starts in `file`. */
export function parseMetadata(yaml: string, offset: number, file: string): Metadata {
  if (!OUR_FIELDS.test(yaml)) return { bibliographies: [], inline: { entries: [], problems: [] } };
  // Blank lines in front make every span count from the start of the file.
  const tree = parseData('\n'.repeat(offset) + yaml, 'yaml');
  if (!tree.ok) {
    const message = `The YAML that names the sources is not valid: ${tree.message}.`;
    return { bibliographies: [], inline: brokenList(file, tree.span, message) };
  }
  const named = (node: DataNode | undefined): NamedFile[] =>
    typeof node?.value === 'string' && node.value.trim()
      ? [{ path: node.value.trim(), namedIn: file, span: node.span }]
      : [];
  const bibliography = memberOf(tree.root, 'bibliography');
  const sources = memberOf(tree.root, 'sources');
  // Other tools use these two names for lists of links, which are none of our business.
  const items = memberOf(tree.root, 'references')?.items?.filter((item) => item.members) ?? [];
  const lists = [
    readCslItems(items, file, 'front-matter'),
    ...(sources?.members ? [readSourcesMap(sources, file)] : []),
  ];
  return {
    sourcesFile: named(sources)[0],
    bibliographies: (bibliography?.items ?? [bibliography]).flatMap(named),
    inline: {
      entries: lists.flatMap(({ entries }) => entries.map((entry) => ({ ...entry, origin: 'front-matter' as const }))),
      problems: lists.flatMap(({ problems }) => problems),
    },
  };
}
