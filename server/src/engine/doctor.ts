import type { RemoteJudge } from '../judges/remote/remote-judge';
import { formatBytes } from '../models/model-error';
import { sha256 } from '../text/hash';
import type { Diagnosis } from './api';
import type { Parts } from './parts';
import type { JudgeName } from './settings';

type Line = Diagnosis['lines'][number];

const PROBE_SOURCE = 'The harbour ferry runs every day of the year.';
const PROBE_CLAIM = 'The harbour ferry runs daily.';

/** It sends nothing anywhere. */
export async function diagnose(parts: Parts): Promise<Diagnosis> {
  const { host, judges, options } = parts;
  const { settings } = options;
  const [first, stronger] = [judges.first(), judges.stronger()];
  const model = await describeModel(parts);
  const listed = (label: string, items: string[]): Line => ({ label, value: items.join(', ') || 'none', ok: true });
  return {
    lines: [
      ...(await host.describe(settings)),
      { label: 'Profile', value: settings.profile, ok: true },
      // With a remote judge, the local model is needed only for confidential sources.
      { ...model, ok: model.ok || first !== undefined },
      first
        ? await describeRemote('Judge', first)
        : { label: 'Judge', value: 'local: no text leaves this machine', ok: true },
      ...(stronger ? [await describeRemote('Stronger judge', stronger)] : []),
      listed('Allowed folders', settings.allowedFolders),
      listed('Allowed hosts', settings.allowedHosts),
    ],
  };
}

export async function testJudge(
  parts: Parts,
  name: JudgeName,
  signal?: AbortSignal,
): Promise<{ ok: boolean; message: string }> {
  const { judges } = parts;
  if (name !== 'local') {
    const outcome = await judges.named(name)?.test(signal);
    return {
      ok: outcome?.ok ?? false,
      message: outcome?.message ?? 'In an untrusted workspace only the local judge runs.',
    };
  }
  const source = { key: '1', text: PROBE_SOURCE, hash: sha256(PROBE_SOURCE) };
  const passages = await judges.byKeywords.rank(PROBE_CLAIM, source, signal);
  const answer = await judges.inTurn(() =>
    judges.local.judge({ claim: { text: PROBE_CLAIM }, sources: [{ ...source, passages }] }, signal),
  );
  return { ok: answer.ok, message: answer.ok ? 'The local model loads and answers.' : answer.message };
}

async function describeModel(parts: Parts): Promise<Line> {
  const label = 'Model';
  try {
    const missing = await parts.judges.local.missingModels();
    if (missing.length === 0) {
      const { ok, message } = await testJudge(parts, 'local');
      return { label, value: ok ? `${message} Its runtime is ${await parts.judges.local.runtime()}.` : message, ok };
    }
    const names = missing.map(({ repository, bytes }) =>
      bytes > 0 ? `${repository} (${formatBytes(bytes)})` : repository,
    );
    return {
      label,
      value: `Not downloaded yet: ${names.join(', ')}. The first check offers to fetch what is missing.`,
      ok: false,
    };
  } catch (error) {
    return { label, value: (error as Error).message, ok: false };
  }
}

async function describeRemote(label: string, judge: RemoteJudge): Promise<Line> {
  const problem = await judge.problem();
  const value = `${judge.name}, with the model ${judge.model} at ${judge.url}`;
  return { label, value: problem ? `${value}. ${problem.message}` : value, ok: !problem };
}
