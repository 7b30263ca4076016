import type { Logits } from './messages';

export type Ask = (premise: string, hypothesis: string) => Promise<Logits | undefined>;
