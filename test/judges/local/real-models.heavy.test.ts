import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { createEngine, settingsSchema, type Engine, type SettingsInput } from '../../../server/src/engine';
import { createNodeHost } from '../../../server/src/host/node-host';
import { createModelProcess } from '../../../server/src/judges/local/model-process';
import { ENGLISH_JUDGE, MULTILINGUAL_JUDGE, SENTENCE_ENCODER } from '../../../server/src/judges/local/pins';
import { built } from '../../support/built';
import { scratchFolder } from '../../support/command-line';
import { modelFolder } from '../../support/model-folder';
import { exportToOnnx } from '../../support/onnx-export';

async function openEngine(settings: SettingsInput = {}) {
  const host = createNodeHost({ distFolder: path.dirname(built('judge-worker')) });
  const engine = createEngine(host, { settings: settingsSchema.parse({ cache: false, ...settings }) });
  await engine.downloadModels();
  return engine;
}

async function engineForThisTest(settings: SettingsInput) {
  const engine = await openEngine(settings);
  onTestFinished(() => engine.dispose());
  return engine;
}

async function verdictOf(engine: Engine, text: string, ...cited: (string | object)[]) {
  const sources = Object.fromEntries(cited.map((source, i) => [i + 1, source]));
  const folder = scratchFolder({
    'c.json': JSON.stringify({ sources, claims: [{ id: 1, cites: Object.keys(sources), text }] }),
  });
  const {
    claims: [claim],
  } = await engine.check(path.join(folder, 'c.json'));
  return { ...claim, reason: claim.reasons.join(' '), quotes: claim.evidence.map(({ quote }) => quote) };
}

describe('the default judge', () => {
  let engine: Engine;
  beforeAll(async () => void (engine = await openEngine()));
  afterAll(() => engine.dispose());
  const check = (text: string, ...cited: (string | object)[]) => verdictOf(engine, text, ...cited);
  const MINUTES = 'The meeting opened at noon. The council approved the bridge. The toll will pay for the lighting.';

  it('quotes no more than earns the verdict', async () => {
    const quotes = ['The council approved the bridge.'];
    expect(await check('The bridge won the approval of the council.', MINUTES)).toMatchObject({
      status: 'supported',
      quotes,
    });
    expect(await check('The council rejected the bridge.', MINUTES)).toMatchObject({ status: 'contradicted', quotes });
  });

  it('names the part of a compound that fails', async () => {
    const { status, reason } = await check('The council approved the bridge and hired an architect.', MINUTES);
    expect(status).not.toBe('supported');
    expect(reason).toContain('“hired an architect”');
  });

  it('lets two sources support a claim together', async () => {
    const claim = 'The council approved the bridge and hired an architect.';
    const { status, evidence } = await check(claim, MINUTES, 'An architect was hired by the council.');
    expect([status, evidence.map(({ source }) => source).sort()]).toEqual(['supported', ['1', '2']]);
  });

  it('escalates where one source supports and another conflicts', async () => {
    const { status, reason } = await check(
      'The council approved the bridge.',
      MINUTES,
      'The council rejected the bridge.',
    );
    expect([status, reason]).toEqual(['escalate', expect.stringContaining('1 supports this, and 2 conflicts')]);
  });

  it('gives no red from a passage on another subject', async () => {
    expect((await check('A woman is cooking dinner.', 'A man is playing the guitar on stage.')).status).toBe(
      'unsupported',
    );
  });

  it('judges what a report found, and reads its "we" from the metadata', async () => {
    const source = { publisher: 'Harbour Authority', text: 'We closed the old pier after the winter storms.' };
    expect((await check('The report found that the old pier was closed.', source)).status).toBe('supported');
    expect((await check('The Harbour Authority closed the old pier after winter storms.', source)).status).toBe(
      'supported',
    );
  });

  it('takes no green from a title alone', async () => {
    const source = { title: 'The council approved the bridge', text: 'The meeting opened at noon.' };
    expect((await check('The council approved the bridge.', source)).status).not.toBe('supported');
  });

  it('leaves a claim that is too long, or in another language, unchecked', async () => {
    expect(await check(`The council ${'met and then '.repeat(200)}left.`, MINUTES)).toMatchObject({
      status: 'unchecked',
      causeCode: 'too-long',
    });
    expect(await check('议会批准了新桥。', '新桥获得议会批准。')).toMatchObject({
      status: 'unchecked',
      causeCode: 'unknown-language',
    });
  });
});

it("gives PyTorch's logits, after a damaged graph has been rebuilt", async () => {
  const [original, folder] = [await modelFolder(ENGLISH_JUDGE), scratchFolder()];
  for (const { path: name } of ENGLISH_JUDGE.files) fs.symlinkSync(path.join(original, name), path.join(folder, name));
  const models = createModelProcess({ workerScript: built('judge-worker'), idleMinutes: 1 });
  onTestFinished(() => models.stop());
  await models.run('classify', folder, { premise: 'Build.', hypothesis: 'Build.' });
  models.stop();
  fs.truncateSync(
    path.join(
      folder,
      fs.readdirSync(folder).find((name) => name.endsWith('.graph'))!,
    ),
    1000,
  );

  const short = 'The pier reopened in May after repairs.';
  const long = `${Array.from({ length: 30 }, (_, i) => `Berth ${i + 1} was inspected in the spring.`).join(' ')} The pier is closed.`;
  // From PyTorch 2.13 in float32: entailment, neutral, contradiction.
  for (const [premise, hypothesis, expected] of [
    [short, 'The pier was repaired.', [4.61, -1.37, -3.0]],
    [short, 'The pier has stayed shut.', [-3.07, -2.7, 5.67]],
    [short, 'Fares will rise.', [-2.32, 4.75, -2.66]],
    [long, 'The pier is open.', [-2.67, -2.58, 5.12]],
  ] as const) {
    const logits = Object.values((await models.run('classify', folder, { premise, hypothesis }))!);
    expect(Math.max(...logits.map((logit, i) => Math.abs(logit - expected[i])))).toBeLessThan(0.2);
  }
});

describe('other models', () => {
  const expectBothVerdicts = async (engine: Engine, source: string, supported: string, contradicted: string) => {
    expect((await verdictOf(engine, supported, source)).status).toBe('supported');
    expect((await verdictOf(engine, contradicted, source)).status).toBe('contradicted');
  };
  const BRIDGE = [
    'The council approved the bridge.',
    'The bridge was approved.',
    'The council rejected the bridge.',
  ] as const;

  it("runs a user's own ONNX model", async () => {
    const model = scratchFolder();
    await exportToOnnx(await modelFolder(ENGLISH_JUDGE), model);
    await expectBothVerdicts(await engineForThisTest({ model }), ...BRIDGE);
  });

  it('refuses an ONNX model that is no NLI model', async () => {
    const engine = await engineForThisTest({ model: await modelFolder(SENTENCE_ENCODER) });
    expect(await verdictOf(engine, BRIDGE[1], BRIDGE[0])).toMatchObject({
      status: 'unchecked',
      reason: expect.stringContaining('label probe'),
    });
  });

  it('judges Chinese with a multilingual model', async () => {
    const engine = await engineForThisTest({ multilingualModel: MULTILINGUAL_JUDGE.repository });
    await expectBothVerdicts(
      engine,
      '市议会周二批准了新桥的建设计划。',
      '市议会批准了新桥的建设计划。',
      '市议会否决了新桥的建设计划。',
    );
  });

  it('asks a second model in the thorough profile', async () => {
    const weighed: { support: number; secondSupport: number }[] = [];
    const host = createNodeHost({
      distFolder: path.dirname(built('judge-worker')),
      localJudge: { onSignals: (signals) => weighed.push(signals) },
    });
    const engine = createEngine(host, { settings: settingsSchema.parse({ cache: false, profile: 'thorough' }) });
    onTestFinished(() => engine.dispose());
    await engine.downloadModels();
    await expectBothVerdicts(engine, ...BRIDGE);
    await verdictOf(engine, 'The pier is popular with anglers.', 'On most mornings a row of anglers lines the pier.');
    const { support, secondSupport } = weighed.at(-1)!;
    expect(secondSupport).not.toBe(Math.min(Math.max(support, -3), 3));
  });
});
