import type { LabelledSpan } from '../source';
import type { ExtractedDocument } from './extractor';
import { joinerOfLines } from './line-joiner';

interface Cue {
  /** As `hh:mm:ss`. */
  time: string;
  lines: string[];
}

const TIMING = /^(?:(\d{1,3}):)?(\d{1,2}):(\d{1,2})(?:[.,:]\d{1,3})?\s*-{1,2}>/;
const SPEAKER = /^(?:<v(?:\.[\w.-]+)? ([^<>]{1,80})>|(\p{Lu}[\p{L}.'’-]*(?: [\p{Lu}\d][\p{L}\d.'’-]*){0,3}): )/u;
// Automatic captions have no stops, and a sentence of a whole hour would be no use as evidence.
const LONGEST_UNPUNCTUATED = 400;
const ENTITIES: Record<string, string> = {
  amp: '&',
  lt: '<',
  gt: '>',
  nbsp: ' ',
  quot: '"',
  apos: "'",
  lrm: '',
  rlm: '',
};

/** Reads VTT and SRT. The cues run on as prose, since a sentence spans several, and each speaker starts a paragraph. */
export function readTranscript(transcript: string): ExtractedDocument {
  const cues = cuesOf(transcript);
  if (cues.length === 0 && !/^\s*(WEBVTT|$)/.test(transcript)) throw new Error('There is no cue.');
  const pieces: string[] = [];
  const times: LabelledSpan[] = [];
  let length = 0;
  let unpunctuated = 0;
  let speaker: string | undefined;
  let previous: string[] = [];
  for (const { time, lines } of cues) {
    const start = length;
    for (const [i, line] of lines.entries()) {
      // Rolling captions repeat the last line of the cue before.
      if (i === 0 && plain(line) === plain(previous.at(-1) ?? '')) continue;
      const named = SPEAKER.exec(line);
      const name = named ? plain(named[1] ?? named[2]!) : undefined;
      const written = plain(line.slice(named?.[0].length ?? 0));
      const words = written.replace(/^(?:>>+|-(?= |\p{Lu})) ?/u, '');
      if (!words) continue;
      const changes = name === undefined ? words !== written : name !== speaker;
      const breaks = changes || unpunctuated > LONGEST_UNPUNCTUATED;
      if (changes) speaker = name;
      const gap = length === 0 ? '' : breaks ? '\n\n' : joinerOfLines(pieces.at(-1)!, words);
      const piece = gap + (breaks && speaker ? `${speaker}: ` : '') + words;
      pieces.push(piece);
      length += piece.length;
      unpunctuated = breaks || /[.!?。！？]/.test(words) ? 0 : unpunctuated + words.length;
    }
    if (length > start) times.push({ start, end: length, label: time });
    previous = lines;
  }
  return { text: pieces.join(''), times };
}

function cuesOf(transcript: string): Cue[] {
  const lines = transcript.split(/\r*\n|\r/).map((line) => line.trim());
  const cues: Cue[] = [];
  let open: Cue | undefined;
  for (const [i, line] of lines.entries()) {
    const timing = TIMING.exec(line);
    const namesNextCue = TIMING.test(lines[i + 1] ?? '') && (lines[i - 1] === '' || /^\d+$/.test(line));
    if (timing) {
      const time = timing
        .slice(1)
        .map((part: string | undefined) => (part ?? '').padStart(2, '0'))
        .join(':');
      cues.push((open = { time, lines: [] }));
    } else if (lines[i - 1] === '' && /^(NOTE|STYLE|REGION)\b/.test(line)) open = undefined;
    else if (line && !namesNextCue && !(/^\d+$/.test(line) && lines[i - 1] === '')) open?.lines.push(line);
  }
  return cues;
}

function plain(line: string): string {
  return line
    .replace(/<\/?[a-z][^<>]{0,200}>|<[\d:.]{5,20}>|\{\\[^{}]{0,40}\}/gi, '')
    .replace(/&(?:#(\d{1,5})|(\w{2,4}));/g, (whole, code?: string, name?: string) =>
      code ? String.fromCodePoint(Number(code)) : (ENTITIES[name!] ?? whole),
    )
    .replace(/\s+/g, ' ')
    .trim();
}
