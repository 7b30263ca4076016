import type { Assess, Rank } from '../../server/src/assist/checks';
import type { Verdict } from '../../server/src/verdict/verdict';

export const GREEN: Verdict = {
  status: 'supported',
  supported: 1,
  contradicted: 0,
  judge: 'local',
  reasons: [],
  evidence: [],
  corrections: [],
  misquotes: [],
};

export const assessWordForWord: Assess = async (claim, sources) =>
  sources.some(({ text }) => text.includes(claim.text.replace(/\.$/, '')))
    ? GREEN
    : { ...GREEN, status: 'unsupported' };

export const assessTimingOut: Assess = async () => ({
  ...GREEN,
  status: 'unchecked',
  failure: 'timeout',
  reasons: ['Too slow.'],
});

export const rankWhole: Rank = async (_, { key, text }) => [
  { source: key, text, start: 0, end: text.length, relevance: 1 },
];
