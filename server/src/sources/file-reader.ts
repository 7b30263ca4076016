import pLimit from 'p-limit';
import { z } from 'zod';
import { readFrontMatter } from '../draft/front-matter';
import type { Cache, FileInfo, Files } from '../ports';
import { decodeText, looksBinary } from '../text/decode';
import { sha256 } from '../text/hash';
import { type DocumentFormat, type Extraction, extractionSchema, type Extractor } from './extract/extractor';
import { faultBeforeReading, faultOfReadError, MAX_DOCUMENT_BYTES, MAX_TEXT_BYTES } from './file-faults';
import { conversionAdvice, formatOf, formatOfName } from './file-format';
import { parseData } from './lists/data-tree';
import type { SourceText } from './resolution';
import { VersionedMemo, versionOf } from './versioned-memo';

/** Reads the text of source files, and keeps it. */
export interface FileReader {
  /** A string is the fault, to follow the file's name. It never rejects. */
  read(file: string, info: FileInfo): Promise<SourceText | string>;
  forget(file: string): void;
}

export interface FileReaderOptions {
  files: Files;
  extractor: Extractor;
  cache?: Cache;
}

/** Raise it when the same bytes would give another text. */
const EXTRACTION_VERSION = 2;
const KEPT_CHARACTERS = 80_000_000;
const FILES_AT_ONCE = 4;
const LONGEST_PARSED_FRONT_MATTER = 20_000;

export function createFileReader({ files, extractor, cache }: FileReaderOptions): FileReader {
  const memo = new VersionedMemo<SourceText | string>(
    KEPT_CHARACTERS,
    (read) => (typeof read === 'string' ? read : read.text).length,
  );
  const inTurn = pLimit(FILES_AT_ONCE);

  async function readAnew(file: string): Promise<SourceText | string> {
    const bytes = await files.read(file);
    if (bytes.length === 0) return EMPTY;
    const format = formatOf(file, bytes);
    if (format === 'prose' || format === 'lines') return plainText(file, decodeText(bytes), format);
    const extraction = await extractOnce(bytes, format);
    if (!extraction.ok) return extraction.reason;
    return { ...extraction.document, hash: sha256(extraction.document.text), path: file };
  }

  async function extractOnce(bytes: Uint8Array, format: DocumentFormat): Promise<Extraction> {
    const key = `extraction ${EXTRACTION_VERSION} ${format} ${sha256(bytes)}`;
    const cached = extractionSchema.safeParse(await cache?.get(key));
    if (cached.success) return cached.data;
    const extraction = await extractor.extract({ bytes, format });
    if (extraction.ok || extraction.kind === 'scan') await cache?.set(key, extraction);
    return extraction;
  }

  return {
    async read(file, info) {
      const advice = conversionAdvice(file);
      if (advice) return `is in a format that cannot be read. ${advice}`;
      const maxBytes = ['pdf', 'docx'].includes(formatOfName(file)) ? MAX_DOCUMENT_BYTES : MAX_TEXT_BYTES;
      const fault = faultBeforeReading(info, maxBytes);
      return fault ?? memo.get(file, versionOf(info), () => inTurn(readAnew, file)).catch(faultOfReadError);
    },
    forget: (file) => memo.forget(file),
  };
}

const EMPTY = 'is empty. Save it again, or paste the passage.';

function plainText(file: string, text: string, layout: 'prose' | 'lines'): SourceText | string {
  if (looksBinary(text)) return 'is not a text file. Save it as text or PDF, or paste the passage.';
  if (!/\S/.test(text)) return EMPTY;
  if (text.startsWith('version https://git-lfs')) return 'is only a Git LFS pointer. Run "git lfs pull".';
  return { ...(layout === 'prose' && frontMatterOf(text)), text, hash: sha256(text), path: file, firstLine: 1, layout };
}

const optionalText = z.string().optional().catch(undefined);
const noteSchema = z.object({ title: optionalText, date: optionalText, kind: optionalText });

function frontMatterOf(text: string): Partial<SourceText> {
  const yaml = readFrontMatter(text)?.yaml.text;
  if (yaml === undefined) return {};
  const tree = parseData(yaml.slice(0, LONGEST_PARSED_FRONT_MATTER), 'yaml');
  // This is looked for even in YAML that is broken.
  const confidential = /^["']?confidential["']? ?:\s*["']?(true|yes)/im.test(yaml) || undefined;
  return { ...(tree.ok && noteSchema.safeParse(tree.root.value).data), confidential };
}
