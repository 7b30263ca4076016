import type { FileInfo } from '../ports';

/** Keeps what was made from each file until its version changes, within a budget. The least recently used go first. */
export class VersionedMemo<T> {
  private readonly kept = new Map<string, { version: string; value: Promise<T>; size: number }>();
  private total = 0;

  constructor(
    private readonly budget: number,
    private readonly sizeOf: (value: T) => number,
  ) {}

  /** A rejection is not kept. */
  get(file: string, version: string, make: () => Promise<T>): Promise<T> {
    const known = this.kept.get(file);
    if (known?.version === version) {
      this.kept.delete(file);
      this.kept.set(file, known);
      return known.value;
    }
    this.forget(file);
    const slot = { version, value: make(), size: 0 };
    this.kept.set(file, slot);
    slot.value.then(
      (value) => {
        if (this.kept.get(file) !== slot) return;
        slot.size = this.sizeOf(value);
        this.total += slot.size;
        for (const other of this.kept.keys()) if (this.total > this.budget && other !== file) this.forget(other);
      },
      () => this.kept.get(file) === slot && this.forget(file),
    );
    return slot.value;
  }

  forget(file: string): void {
    this.total -= this.kept.get(file)?.size ?? 0;
    this.kept.delete(file);
  }
}

export function versionOf({ bytes, modifiedMs }: FileInfo): string {
  return `${bytes}:${modifiedMs}`;
}
