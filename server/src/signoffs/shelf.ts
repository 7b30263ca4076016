import { join } from 'node:path';
import type { Files } from '../ports';
import { isInside } from '../sources/file-view';
import { createLedger, type Ledger } from './ledger';
import { readSignOffs, signOffFolder, type StoredSignOffs } from './store';

/** Keeps each project's sign-offs between checks. A file is named after its content, so the names tell of a change. */
export class Shelf {
  private readonly projects = new Map<string, { names: string; stored: Promise<StoredSignOffs> }>();

  constructor(private readonly files: Files) {}

  async read(project: string): Promise<StoredSignOffs> {
    const folder = signOffFolder(project);
    const names = await this.files.list(folder).then(String, () => undefined);
    const known = this.projects.get(project);
    if (known && known.names === names && (await known.stored).damaged.length === 0) return known.stored;
    const stored = readSignOffs(this.files, project);
    this.projects.set(project, { names: names ?? '', stored });
    return stored;
  }

  /** Without a path, all is forgotten. */
  forget(path?: string): void {
    for (const project of this.projects.keys()) {
      if (path === undefined || isInside(signOffFolder(project), path)) this.projects.delete(project);
    }
  }

  /** `draft` is the path from the project's folder. */
  async ledgerOf(project: string, { signOffs }: StoredSignOffs, draft: string): Promise<Ledger> {
    const others = [...new Set(signOffs.map((signOff) => signOff.draft))].filter((other) => other !== draft);
    const present = await Promise.all(others.map((other) => this.files.stat(join(project, other)).catch(() => true)));
    const gone = new Set(others.filter((_, index) => !present[index]));
    return createLedger(
      signOffs.filter((signOff) => signOff.draft === draft),
      signOffs.filter((signOff) => gone.has(signOff.draft)),
    );
  }
}
