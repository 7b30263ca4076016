import { afterEach, describe, expect, it, vi } from 'vitest';
import { findKey, redactReply } from '../../../server/src/judges/remote/api-key';
import { disclose } from '../../../server/src/judges/remote/disclosure';
import { keySlot, resolveEndpoint } from '../../../server/src/judges/remote/endpoint';
import {
  judgeChoiceSchema,
  REMOTE_JUDGE_NAMES,
  remoteSettingsSchema,
  type JudgeChoice,
} from '../../../server/src/judges/remote/settings';
import { asking, KEY, remoteJudge } from '../../support/remote-judge';

const VENDOR_KEYS: Record<string, string> = {
  OPENAI_API_KEY: 'openai',
  ANTHROPIC_API_KEY: 'anthropic',
  VALEN_API_KEY: 'valen',
};
const VALEN_FREE = 'https://api.valen-team.workers.dev/v1';

function keyFor(choice: JudgeChoice, keys = VENDOR_KEYS) {
  const key = (name: string) => keys[name];
  return findKey(resolveEndpoint(choice, key), { key })?.value;
}

afterEach(() => vi.unstubAllEnvs());

describe('which key goes where', () => {
  it.each<[JudgeChoice, string | undefined]>([
    [{ name: 'openai' }, 'openai'],
    [{ name: 'chat' }, 'openai'],
    [{ name: 'claude' }, 'anthropic'],
    [{ name: 'valen' }, 'valen'],
    [{ name: 'systemone' }, undefined],
    [{ name: 'valen', url: VALEN_FREE }, undefined],
    [{ name: 'openai', url: VALEN_FREE }, undefined],
    [{ name: 'openai', url: 'https://llm-proxy.openxxlab.com/v1' }, 'valen'],
    [{ name: 'chat', url: 'https://models.example/v1' }, undefined],
    [{ name: 'chat', url: 'https://api.openai.com.example/v1' }, undefined],
    [{ name: 'openai', url: 'http://localhost:8000/v1' }, 'openai'],
    [{ name: 'valen', url: 'http://localhost:8000/v1' }, 'valen'],
  ])('%j gets %s', (choice, expected) => {
    expect(keyFor(choice)).toBe(expected);
  });

  it('uses the free Valen service when there is no Valen key', () => {
    const keys = { OPENAI_API_KEY: 'openai', CITEPROOF_JUDGE_API_KEY: 'own' };
    expect(resolveEndpoint({ name: 'valen' }, () => undefined).url).toBe(VALEN_FREE);
    expect(keyFor({ name: 'valen' }, keys)).toBeUndefined();
  });

  it('keeps a stored key with the address that it was given for', () => {
    const choice: JudgeChoice = { name: 'chat', url: 'https://models.example/v1' };
    const keys = { [keySlot(choice)!.name]: 'stored' };
    expect(keyFor(choice, keys)).toBe('stored');
    expect(keyFor({ name: 'chat', url: 'https://other.example/v1' }, keys)).toBeUndefined();
  });

  it('never sends a vendor its key unencrypted', () => {
    expect(keyFor({ name: 'openai', url: 'http://api.openai.com/v1' })).toBeUndefined();
  });

  it('names the variable that is missing or malformed', () => {
    expect(() => keyFor({ name: 'claude' }, {})).toThrow(/Set ANTHROPIC_API_KEY/);
    expect(() => keyFor({ name: 'openai' }, { OPENAI_API_KEY: 'sk-one\ntwo' })).toThrow(
      /stray character.*OPENAI_API_KEY/,
    );
    expect(keyFor({ name: 'openai' }, { OPENAI_API_KEY: ' sk-one\r\n' })).toBe('sk-one');
  });

  it.each(REMOTE_JUDGE_NAMES)('%s lets its SDK take nothing from the environment', async (name) => {
    for (const vendor of ['OPENAI', 'ANTHROPIC']) {
      for (const variable of ['API_KEY', 'ADMIN_KEY', 'AUTH_TOKEN', 'ORG_ID', 'PROJECT_ID']) {
        vi.stubEnv(`${vendor}_${variable}`, 'ambient');
      }
      vi.stubEnv(`${vendor}_CUSTOM_HEADERS`, 'x-gateway: ambient\nanthropic-version: ambient');
      vi.stubEnv(`${vendor}_BASE_URL`, 'ambient');
    }
    const { judge, service } = await remoteJudge(name, { keys: {} });
    expect(await judge.judge(asking())).toMatchObject({ ok: true });
    expect(JSON.stringify(service.requests[0]!.headers)).not.toMatch(/ambient|authorization|api-key/);
  });
});

describe('an echoed key', () => {
  it.each([KEY, KEY.replace('/', '\\/'), KEY.replace('-', '\\u002D'), encodeURIComponent(KEY)])(
    'goes as %s',
    (echo) => {
      expect(redactReply(`{"detail":"no ${echo}."}`, { value: KEY, label: '' })).toBe('{"detail":"no [key]."}');
    },
  );

  it('goes from an error even if it is short or masked', async () => {
    const fault = () => ({ status: 400, body: { detail: 'Neither abc12 nor sk-abc***c12 will do' } });
    const { judge } = await remoteJudge('valen', { service: { fault }, keys: { VALEN_API_KEY: 'abc12' } });
    expect(await judge.judge(asking())).toMatchObject({
      message: expect.stringContaining('Neither [key] nor [key] will do'),
    });
  });
});

describe("a judge's address", () => {
  it.each(['ftp://host/v1', 'localhost:8080', 'http://me:secret@host/v1', 'http://host/v1?key=secret'])(
    'refuses %s',
    (url) => {
      expect(judgeChoiceSchema.safeParse({ name: 'chat', url }).error?.message).toMatch(/base address/);
    },
  );

  it.each(['http://host:1', 'http://host:1/', 'http://host:1/v1/', 'http://host:1/v1/chat/completions'])(
    'reads %s',
    (url) => {
      expect(resolveEndpoint({ name: 'chat', url }, () => undefined).url).toBe('http://host:1/v1');
    },
  );
});

describe('the disclosure', () => {
  const disclosed = (choice: JudgeChoice) =>
    disclose(
      resolveEndpoint(choice, () => undefined),
      remoteSettingsSchema.parse({ budget: 2, allowedDomains: ['example.org'] }),
    );

  it('says what goes where, and at what price', () => {
    const { destination, message, searchMessage } = disclosed({ name: 'claude' });
    expect(destination).toBe('https://api.anthropic.com');
    expect(message).toMatch(
      /Anthropic.*the text just before it.*Confidential.*\$2\.00 in and \$10\.00 out.*budget is \$2\.00/,
    );
    expect(searchMessage).toMatch(/search engine.*3 searches of example\.org/);
  });

  it('warns of retention, plain HTTP and an unknown price', () => {
    expect(disclosed({ name: 'valen' }).message).toMatch(/no retention period/);
    expect(disclosed({ name: 'chat', url: 'http://gpu.example/v1' }).message).toMatch(/not encrypted.*no price is set/);
  });
});
