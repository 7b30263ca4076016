import { type ExecuteCommandParams, ErrorCodes, MessageType, ResponseError } from 'vscode-languageserver';
import { z } from 'zod';
import { actionSchema, JUDGE_NAMES } from '../../engine';
import { commandId, type Commands } from '../../protocol';
import { withoutLinks } from '../editor';
import type { Session } from '../session';
import { act } from './act';
import { bulkFix } from './bulk-fix';
import { diagnose, secondLook } from './questions';
import { checkLinks, fetchSources, initSources } from './sources';

interface Handler<Argument, Result> {
  argument: z.ZodType<Argument>;
  run(session: Session, argument: Argument): Result | Promise<Result>;
}

const nothing = z.object({});
const draft = z.object({ uri: z.string() });
const position = z.object({ line: z.int(), character: z.int() });
const unpaid = z.boolean().optional();
const text = z.string().optional();

const HANDLERS: { [Name in keyof Commands]: Handler<Commands[Name][0], Commands[Name][1]> } = {
  act: {
    argument: z.object({ action: actionSchema, by: text, reason: text, text, file: text }),
    run: async (session, { action, ...input }) => ({ edited: (await act(session, action, input)) ?? [] }),
  },
  reveal: {
    argument: z.object({ uri: z.url({ protocol: /^file$/ }), range: z.object({ start: position, end: position }) }),
    run: async ({ editor }, location) => {
      await editor.show(location);
    },
  },
  check: {
    argument: draft.extend({ unpaid }),
    run: ({ checking, documents }, { uri, unpaid }) =>
      checking.checkNow(documents.pathOf(uri), unpaid ? 'edit' : 'request'),
  },
  checkWorkspace: {
    argument: z.object({ unpaid }),
    run: ({ checking }, { unpaid }) => checking.checkWorkspace(unpaid ? 'edit' : 'request'),
  },
  pause: { argument: nothing, run: ({ checking }) => checking.pause() },
  resume: { argument: nothing, run: ({ checking }) => checking.resume() },
  fetch: onDraft(fetchSources),
  checkLinks: onDraft(checkLinks),
  initSources: onDraft(initSources),
  bulkFix: {
    argument: z.object({ kind: z.enum(['correct', 'remove']), claims: z.array(draft.extend({ id: z.string() })) }),
    run: (session, { kind, claims }) => bulkFix(session, kind, claims),
  },
  secondLook: onDraft(secondLook),
  downloadModels: { argument: nothing, run: ({ models }) => models.askAndDownload() },
  testJudge: {
    argument: z.object({ judge: z.enum(JUDGE_NAMES) }),
    async run({ engine, checking }, { judge }) {
      await checking.ready();
      const { ok, message } = await engine.testJudge(judge);
      return { ok, message: withoutLinks(message) };
    },
  },
  forgetConsent: { argument: nothing, run: ({ memory }) => memory.clear('consent') },
  diagnose: { argument: nothing, run: diagnose },
};

const BY_ID = new Map<string, Handler<unknown, unknown>>(
  (Object.keys(HANDLERS) as (keyof Commands)[]).map((name) => [commandId(name), HANDLERS[name]]),
);

export const COMMAND_IDS = [...BY_ID.keys()];

/** A failure is shown to the writer, because many editors drop a command's error without a word. */
export async function executeCommand(session: Session, params: ExecuteCommandParams): Promise<unknown> {
  const handler = BY_ID.get(params.command);
  if (!handler) throw new ResponseError(ErrorCodes.InvalidParams, `There is no command ${params.command}.`);
  const argument = handler.argument.safeParse(params.arguments?.[0] ?? {});
  if (!argument.success)
    throw new ResponseError(ErrorCodes.InvalidParams, `${params.command}: ${z.prettifyError(argument.error)}`);
  try {
    return (await handler.run(session, argument.data)) ?? null;
  } catch (error) {
    session.editor.tell(session.editor.explain(error), MessageType.Error);
    return null;
  }
}

function onDraft<Result>(run: (session: Session, path: string) => Promise<Result>): Handler<{ uri: string }, Result> {
  return { argument: draft, run: (session, { uri }) => run(session, session.documents.pathOf(uri)) };
}
