import type { SecretStorage } from 'vscode';

const SLOT = 'keys';

/** The judges' keys, in VS Code's secret storage. They share one slot, because the storage cannot be listed. */
export class Keys {
  constructor(private readonly secrets: SecretStorage) {}

  /** A locked or missing keyring must not stop the local judge, so it reads as empty. */
  async all(): Promise<Record<string, string>> {
    try {
      return JSON.parse((await this.secrets.get(SLOT)) ?? '{}') as Record<string, string>;
    } catch {
      return {};
    }
  }

  async store(name: string, key: string): Promise<void> {
    await this.secrets.store(SLOT, JSON.stringify({ ...(await this.all()), [name]: key }));
  }

  async forgetAll(): Promise<void> {
    await this.secrets.delete(SLOT);
  }
}
