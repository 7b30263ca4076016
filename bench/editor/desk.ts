import { execFileSync } from 'node:child_process';
import { built } from '../../test/support/built';
import { LspClient } from '../../test/support/lsp-client';

export const DRAFT = 'draft.md';
export const CLAIM_COUNT = 50;

const TOWNS = [
  'Ashwick',
  'Brindle',
  'Corvale',
  'Dunmere',
  'Elsworth',
  'Farrowby',
  'Glenhurst',
  'Harnside',
  'Ivelet',
  'Jorvale',
];
const SERVICES = ['library', 'swimming pool', 'market hall', 'bus station', 'health centre'];
const FILLER_PARAGRAPHS = 120;

/** Each is a paraphrase with no figure, so that arithmetic cannot settle it and the model must run. */
export function claimAbout(index: number): { town: string; service: string; sentence: string } {
  const town = TOWNS[index % TOWNS.length] ?? '';
  const service = SERVICES[Math.floor(index / TOWNS.length) % SERVICES.length] ?? '';
  const sentence = `More people have used the ${service} in ${town} since it began to stay open in the evening [@${town}].`;
  return { town, service, sentence };
}

/** The real server and the real model, on a draft of fifty claims that cite ten sources of about 4,000 words. */
export function startDesk(): Promise<LspClient> {
  execFileSync(process.execPath, [built('cli'), 'download'], { stdio: ['ignore', 'ignore', 'inherit'] });
  const claims = Array.from({ length: CLAIM_COUNT }, (_, index) => claimAbout(index).sentence);
  const files = {
    [DRAFT]: `# Public services\n\n${claims.join('\n\n')}\n`,
    'sources.json': JSON.stringify(Object.fromEntries(TOWNS.map((town) => [town, { file: `${town}.txt` }]))),
    ...Object.fromEntries(TOWNS.map((town) => [`${town}.txt`, reportOn(town)])),
  };
  return LspClient.start({ files });
}

function reportOn(town: string): string {
  const paragraphs = Array.from(
    { length: FILLER_PARAGRAPHS },
    (_, item) =>
      `Under item ${item + 1} the committee discussed the upkeep of the ${SERVICES[item % SERVICES.length]}. ` +
      `Members asked for a report on ward ${item + 3} before they next meet in ${town}. No vote was taken on motion ${item + 7}.`,
  );
  SERVICES.forEach((service, index) => {
    const finding = `The ${town} ${service} extended its hours into the evening last spring, and visits have risen steadily since then.`;
    paragraphs.splice(index * 20 + 9, 0, finding);
  });
  return paragraphs.join('\n\n');
}
