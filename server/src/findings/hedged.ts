import type { FindingRule } from './finding';

export const hedged: FindingRule = {
  code: 'hedged',
  description: 'A sentence was hedged, and lost its citation.',
  severity: 'hint',
  inDraft({ draft, project }) {
    const blocking = project.config.requireSignOff.includes('hedged');
    const message = `This sentence is hedged, and has no source.${blocking ? ' This project requires a sign-off on it.' : ''}`;
    return draft.hedged.map(({ span, text }) => ({ span, message, subject: text, blocking }));
  },
};
