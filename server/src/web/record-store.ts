import { join } from 'node:path';
import { z } from 'zod';
import type { Files } from '../ports';
import type { WebTarget } from '../sources/resolution';
import { decodeText } from '../text/decode';
import { sha256 } from '../text/hash';
import { RECORD_VERSION, recordSchema, type WebRecord } from './record';
import { nameOf } from './targets';

export type StoredRecord =
  { state: 'absent' | 'damaged' | 'newer'; record?: undefined } | { state: 'present'; record: WebRecord };

/** One file for each target, so that two writers' fetches merge in git. Targets must be canonical. */
export interface RecordStore {
  /** While the file is unchanged, it gives the same object. */
  load(project: string, target: WebTarget): Promise<StoredRecord>;
  save(project: string, target: WebTarget, content: Omit<WebRecord, 'version' | 'target'>): Promise<void>;
}

const LARGEST_RECORD_BYTES = 128 * 1024 * 1024;
const REMEMBERED_BYTES = 64 * 1024 * 1024;
const ABSENT: StoredRecord = { state: 'absent' };
const DAMAGED: StoredRecord = { state: 'damaged' };

export function createRecordStore(files: Files): RecordStore {
  const remembered = new Map<string, { stamp: string; stored: Promise<StoredRecord> }>();
  let rememberedBytes = 0;

  return {
    async load(project, target) {
      const path = recordPath(project, target);
      const info = await files.stat(path).catch(() => undefined);
      if (!info) return ABSENT;
      if (info.kind !== 'file' || info.bytes > LARGEST_RECORD_BYTES) return DAMAGED;
      const stamp = `${info.bytes} ${info.modifiedMs}`;
      const known = remembered.get(path);
      if (known?.stamp === stamp) return known.stored;
      if (rememberedBytes > REMEMBERED_BYTES) {
        remembered.clear();
        rememberedBytes = 0;
      }
      rememberedBytes += info.bytes;
      const stored = files
        .read(path)
        .then((bytes) => parseRecord(bytes, target))
        .catch(() => DAMAGED);
      remembered.set(path, { stamp, stored });
      return stored;
    },

    async save(project, target, content) {
      const path = recordPath(project, target);
      const record = recordSchema.encode({ ...content, version: RECORD_VERSION, target: nameOf(target) });
      await files.write(path, `${JSON.stringify(record, undefined, 2)}\n`);
      remembered.delete(path);
    },
  };
}

/** The name starts with something that a person can recognise, and is valid on every file system. */
export function recordPath(project: string, target: WebTarget): string {
  const name = nameOf(target);
  const words =
    name
      .slice(0, 200)
      .toLowerCase()
      .replace(/^https?:\/\/(www\.)?|\?.*/g, '')
      .match(/[a-z\d]+/g) ?? [];
  return join(project, '.citeproof', 'snapshots', `${words.join('-').slice(0, 48)}-${sha256(name).slice(0, 12)}.json`);
}

function parseRecord(bytes: Uint8Array, target: WebTarget): StoredRecord {
  const json: unknown = JSON.parse(decodeText(bytes));
  if (z.object({ version: z.number() }).parse(json).version > RECORD_VERSION) return { state: 'newer' };
  const record = recordSchema.parse(json);
  const edited = record.snapshot && sha256(record.snapshot.text) !== record.snapshot.hash;
  return edited || record.target !== nameOf(target) ? DAMAGED : { state: 'present', record };
}
