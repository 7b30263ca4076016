import { Parser } from 'htmlparser2';
import { wordSet } from '../text/word-set';

/** What a whole HTML page shows about itself. The extracted article leaves most of this out. */
export interface PageSigns {
  title: string;
  /** The first `<h1>`. */
  heading: string;
  /** The visible blocks of text that are short enough to be a notice, outside menus and footers. */
  notices: string[];
  /** The publisher marks it as not free to read. */
  markedPaid: boolean;
  asksForPassword: boolean;
  /** It is a journal's page for a paper. */
  scholarly: boolean;
  doi?: string;
  /** Where a `<meta http-equiv="refresh">` sends the reader at once. */
  forwardsTo?: string;
}

const LONGEST_NOTICE = 300;
const LONGEST_FORWARDING_SECONDS = 10;
const UNSEEN = wordSet('script style template svg nav footer');
const INLINE = wordSet('a b i em strong span u small mark br sup sub code abbr q');

export function readPageSigns(html: string): PageSigns {
  const signs: PageSigns = {
    title: '',
    heading: '',
    notices: [],
    markedPaid: /"isAccessibleForFree"\s{0,9}:\s{0,9}"?false/i.test(html),
    asksForPassword: false,
    scholarly: false,
  };
  let block = '';
  let unseenDepth = 0;
  let inHeading = false;

  function endBlock(closed?: string): void {
    const text = block.replace(/\s+/g, ' ').trim();
    block = '';
    if (text === '' || text.length > LONGEST_NOTICE) return;
    if (closed === 'title') signs.title ||= text;
    else signs.notices.push(text);
    if (inHeading) signs.heading ||= text;
  }

  new Parser({
    onopentag(name, attributes) {
      if (!INLINE.has(name)) endBlock();
      if (UNSEEN.has(name)) unseenDepth++;
      if (name === 'br') block += ' ';
      if (name === 'h1') inHeading = true;
      if (name === 'meta') readMeta(attributes, signs);
      if (name === 'input' && attributes.type?.toLowerCase() === 'password') signs.asksForPassword = true;
    },
    ontext(text) {
      if (unseenDepth === 0) block += text;
    },
    onclosetag(name) {
      if (!INLINE.has(name)) endBlock(name);
      if (UNSEEN.has(name)) unseenDepth--;
      if (name === 'h1') inHeading = false;
    },
  }).end(html);
  endBlock();
  return signs;
}

function readMeta(attributes: Record<string, string>, signs: PageSigns): void {
  const name = (attributes.name ?? attributes.property ?? attributes['http-equiv'] ?? '').toLowerCase();
  const content = attributes.content?.trim().slice(0, 4000) ?? '';
  if (name === 'article:content_tier' && content === 'locked') signs.markedPaid = true;
  if (name === 'citation_journal_title' || name === 'citation_arxiv_id') signs.scholarly = true;
  if (name === 'citation_doi') signs.doi ??= /10\.\d{4,9}\/\S+/.exec(content)?.[0];
  if (name === 'refresh') {
    const [, seconds, address] = /^([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content) ?? [];
    if (Number(seconds) <= LONGEST_FORWARDING_SECONDS) signs.forwardsTo ??= address;
  }
}
