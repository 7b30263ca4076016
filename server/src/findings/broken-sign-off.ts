import type { FindingRule } from './finding';

/** The file may have held a rejection, so no draft of the project passes while it stands. */
export const brokenSignOff: FindingRule = {
  code: 'broken-sign-off',
  description: 'A sign-off file is damaged.',
  severity: 'error',
  fixed: true,
  inProject: ({ signOffs }) =>
    signOffs.damaged.map(({ path, message }) => ({
      file: { path, text: '' },
      span: { start: 0, end: 0 },
      message,
      subject: path,
    })),
};
