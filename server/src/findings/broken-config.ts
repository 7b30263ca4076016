import type { FindingRule } from './finding';

export const brokenConfig: FindingRule = {
  code: 'broken-config',
  description: "The project's configuration file cannot be used.",
  severity: 'error',
  fixed: true,
  inProject: ({ project: { configFile } }) =>
    configFile?.faults.map(({ span, message }) => ({ file: configFile, span, message, subject: message })) ?? [],
};
