import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

export interface DecodedText {
  /** Without a byte-order mark. Line ends are left as they are. */
  text: string;
  /** As iconv-lite names it. */
  encoding: string;
  byteOrderMark: boolean;
}

const BYTE_ORDER_MARKS: [string, number[]][] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-32le', [0xff, 0xfe, 0, 0]],
  ['utf-32be', [0, 0, 0xfe, 0xff]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];
const SAMPLE_BYTES = 65_536;

/** The text of a file in UTF-8, UTF-16, Windows-1252 or GBK. `declared` is what a server or a `<meta>` tag says. */
export function decodeText(bytes: Uint8Array, declared?: string): string {
  return decodeFile(bytes, declared).text;
}

/** The same, with what is needed to write the file back as it was. */
export function decodeFile(bytes: Uint8Array, declared?: string): DecodedText {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, i) => bytes[i] === byte))?.[0];
  const encoding = marked ?? unmarkedUtf16(buffer) ?? byteEncoding(buffer, declared);
  const text = encoding === 'utf-8' ? decodeUtf8(buffer) : iconv.decode(buffer, encoding);
  return { text: text.replace(/^\uFEFF+/, ''), encoding, byteOrderMark: marked !== undefined };
}

/** Whether decoding gave control characters that no text file has. */
export function looksBinary(text: string): boolean {
  const sample = text.slice(0, SAMPLE_BYTES);
  // oxlint-disable-next-line no-control-regex
  return (sample.match(/[\0-\x08\x0e-\x19]/g)?.length ?? 0) > Math.max(1, sample.length / 200);
}

// Spaces, digits and line ends put a zero in every other byte, and no other encoding of text has zeros.
function unmarkedUtf16(buffer: Buffer): string | undefined {
  const sample = buffer.subarray(0, SAMPLE_BYTES);
  if (!sample.includes(0)) return undefined;
  let even = 0;
  let odd = 0;
  for (let i = 0; i + 1 < sample.length; i += 2) {
    if (sample[i] === 0) even++;
    if (sample[i + 1] === 0) odd++;
  }
  if (Math.max(even, odd) < Math.max(2, sample.length / 100)) return undefined;
  if (odd > even * 3) return 'utf-16le';
  return even > odd * 3 ? 'utf-16be' : undefined;
}

function byteEncoding(buffer: Buffer, declared: string | undefined): string {
  if (isUtf8(buffer) || isMostlyUtf8(buffer)) return 'utf-8';
  return legacyEncodingNamed(declared) ?? (looksLikeGbk(buffer) ? 'gb18030' : 'windows-1252');
}

// As in browsers, Latin-1 means Windows-1252 and GB2312 means its superset.
function legacyEncodingNamed(label: string | undefined): string | undefined {
  const name = label?.trim().toLowerCase();
  if (!name || /^(utf|ucs|unicode|base64|hex|binary)/.test(name)) return undefined;
  if (/^(iso-?8859-1|latin-?1|(us-)?ascii)$/.test(name)) return 'windows-1252';
  if (/^(x-)?gb/.test(name)) return 'gb18030';
  return iconv.encodingExists(name) ? name : undefined;
}

// oxlint-disable-next-line no-control-regex
const NON_ASCII_RUN = /[^\0-\x7f]+/g;

function sampleFromFirstHighByte(buffer: Buffer): Buffer {
  let start = 0;
  while (start < buffer.length && buffer[start]! < 0x80) start++;
  return buffer.subarray(Math.max(0, start - 1), start + SAMPLE_BYTES);
}

// One byte pasted in from another encoding must not garble all the rest.
function isMostlyUtf8(buffer: Buffer): boolean {
  const runs = sampleFromFirstHighByte(buffer).toString('utf8').match(NON_ASCII_RUN) ?? [];
  return runs.filter((run) => run.includes('\uFFFD')).length * 2 <= runs.length;
}

const UTF8_SEQUENCE_OR_STRAY_BYTE =
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

function decodeUtf8(buffer: Buffer): string {
  if (isUtf8(buffer)) return buffer.toString('utf8');
  return buffer.toString('latin1').replace(UTF8_SEQUENCE_OR_STRAY_BYTE, (bytes) => {
    return iconv.decode(Buffer.from(bytes, 'latin1'), bytes.length > 1 ? 'utf-8' : 'windows-1252');
  });
}

/**
 * Nearly all of a Chinese text lies in GB2312, where both bytes of a character are high. In Western text a high byte
 * mostly stands before a plain letter, and two together ("ção") stand inside a word.
 */
function looksLikeGbk(buffer: Buffer): boolean {
  const sample = sampleFromFirstHighByte(buffer).toString('latin1');
  let chinese = 0;
  let western = 0;
  for (const { 0: run, index } of sample.matchAll(/(?:[\xa1-\xa3\xb0-\xf7][\xa1-\xfe])+|[\x80-\xff][^]?/g)) {
    const insideWord = run.length === 2 && /[a-z]/i.test(sample.charAt(index - 1) + sample.charAt(index + 2));
    if (/^[\xa1-\xa3\xb0-\xf7][\xa1-\xfe]/.test(run) && !insideWord) chinese += run.length / 2;
    else western++;
  }
  return chinese > western * 2;
}
