import { withholdConfidential } from './confidential';
import { githubReport } from './github';
import { harmlessJson } from './harmless';
import { jsonReport } from './json';
import type { Run } from './run';
import { sarifReport } from './sarif';
import { textReport, type TextOptions } from './text';

export const FORMATS = ['text', 'json', 'html', 'sarif', 'github'] as const;
export type Format = (typeof FORMATS)[number];

export interface RenderOptions extends TextOptions {
  /** The report goes straight to the writer's screen, and not to a file, a pipe or a log. */
  onScreen: boolean;
}

/** Only text on the screen shows what a confidential source says. Every other report counts as exported. */
export async function renderReport(run: Run, format: Format, options: RenderOptions): Promise<string> {
  const exported = { ...run, reports: run.reports.map(withholdConfidential) };
  switch (format) {
    case 'text':
      return textReport(options.onScreen ? run : exported, options);
    case 'json':
      return harmlessJson(jsonReport(exported));
    case 'sarif':
      return harmlessJson(sarifReport(exported));
    case 'github':
      return githubReport(exported);
    case 'html':
      return (await import('./html/page')).htmlReport(exported);
  }
}
