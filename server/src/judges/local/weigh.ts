import { applyReplacements } from '../../text/span';
import type { JudgeAnswer, JudgeFailure, JudgeRequest } from '../judge';
import type { Calibration } from './calibration';
import type { Ask } from './reading';
import { fillWindow, readWindow } from './windows';

export type SignalObserver = (signals: Record<string, number>) => void;

export interface Readers {
  ask: Ask;
  askSecond?: Ask;
  embed?: (texts: readonly string[]) => Promise<Float32Array[]>;
  calibration?: Calibration;
  onSignals?: SignalObserver;
}

export async function weighClaim(request: JudgeRequest, readers: Readers): Promise<JudgeAnswer | JudgeFailure> {
  const { claim, sources, arithmetic } = request;
  const ranked = sources.flatMap(({ passages }) => passages).toSorted((a, b) => b.relevance - a.relevance);
  const window = fillWindow(ranked, 100);
  const statement = applyReplacements(claim.standalone ?? claim.text, arithmetic?.restatements ?? []);
  const logits = await readers.ask(readWindow(window), statement);
  if (!logits)
    return { ok: false, kind: 'too-long', message: 'The claim is too long for the model. Split the sentence.' };
  const total = Math.exp(logits.entailment) + Math.exp(logits.neutral) + Math.exp(logits.contradiction);
  return {
    ok: true,
    supported: Math.exp(logits.entailment) / total,
    contradicted: Math.exp(logits.contradiction) / total,
    spans: window.slice(0, 2),
  };
}
