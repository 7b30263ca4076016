import { z } from 'zod';
import type { Cache } from '../ports';

type Topic = 'consent' | 'links-offered';

const listSchema = z.array(z.string()).catch([]);

/** What this user has already been asked, kept between sessions. If it is lost, they are only asked again. */
export class Memory {
  constructor(private readonly cache: Cache) {}

  async has(topic: Topic, entry: string): Promise<boolean> {
    return (await this.list(topic)).includes(entry);
  }

  async add(topic: Topic, entry: string): Promise<void> {
    await this.cache.set(topic, [...(await this.list(topic)), entry]);
  }

  async clear(topic: Topic): Promise<void> {
    await this.cache.set(topic, []);
  }

  private async list(topic: Topic): Promise<string[]> {
    return listSchema.parse(await this.cache.get(topic));
  }
}
