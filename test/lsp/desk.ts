import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { type JudgeServiceOptions, startJudgeService } from '../support/judge-service';
import { LspClient, type LspClientOptions } from '../support/lsp-client';

export const SOURCES = `1:
  title: Harbour report
  date: 2026-01-20
  file: report.txt
minutes:
  title: Committee minutes
  text: The committee approved a second berth.
`;

export const REPORT = `The harbour had a busy year.
Ferry crossings rose to 2.6 million.
The average crossing took 14 minutes.
`;

export const GREEN = 'Ferry crossings rose to 2.6 million [1].';
export const RED = 'The average crossing took 40 minutes [1].';
export const UNSUPPORTED = 'Islanders are happier with the harbour [1].';

export const RICH_EDITS = {
  workspace: {
    workspaceEdit: { documentChanges: true, resourceOperations: ['create' as const], changeAnnotationSupport: {} },
  },
};

interface DeskOptions extends LspClientOptions {
  settings?: object;
  judge?: JudgeServiceOptions;
}

/** The real server on a small project. Its judge is the loopback service, which supports what stands word for word. */
export async function openDesk(draft: string | undefined, options: DeskOptions = {}) {
  const judge = await startJudgeService(options.judge);
  const settings = { judge: 'systemone', judgeUrl: judge.url, ...options.settings };
  const client = await LspClient.start({
    answer: ({ actions }) => actions?.find(({ title }) => title === 'Allow for this session')?.title,
    ...options,
    files: { 'sources.yaml': SOURCES, 'report.txt': REPORT, ...(draft && { 'draft.md': draft }), ...options.files },
    env: { CITEPROOF_MODEL_DIR: path.join(os.tmpdir(), 'citeproof-no-models'), ...options.env },
    initializationOptions: { settings, ...options.initializationOptions },
  });
  onTestFinished(async () => {
    await client.stop();
    await judge.close();
  });
  if (draft) client.open('draft.md');
  return Object.assign(client, { judge });
}
