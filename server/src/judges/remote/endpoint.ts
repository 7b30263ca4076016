import type { JudgeChoice, RemoteJudgeName } from './settings';

/** A choice of judge with every default filled in. */
export interface Endpoint {
  judge: RemoteJudgeName;
  /** The base, with no slash at its end. */
  url: string;
  model: string;
  service: Service;
}

/** Whoever answers at an address. */
export interface Service {
  /** As it reads inside a sentence. */
  label: string;
  /** The names under which a key for this service may be kept, best first. No other key is ever sent to it. */
  keyNames: string[];
  needsKey: boolean;
  /** Whether it may charge for a model whose price is not known. */
  mayCharge: boolean;
  onThisMachine: boolean;
  requestsPerMinute: number;
  concurrency: number;
  /** What the user should know of how it treats text. */
  privacy?: string;
}

/** The variable for the key of a server that is none of the known services. */
const OWN_SERVER_KEY = 'CITEPROOF_JUDGE_API_KEY';
/** Sent when no model is named. A server that holds one model ignores the name. */
export const UNNAMED_MODEL = 'default';

const VALEN_FREE = 'https://api.valen-team.workers.dev/v1';
const VALEN_KEYED = 'https://llm-proxy.openxxlab.com/v1';
const OPENAI = 'https://api.openai.com/v1';
const ANTHROPIC = 'https://api.anthropic.com/v1';
const OLLAMA = 'http://127.0.0.1:11434/v1';

const PASTED_ROUTE = /\/(decisions|systemone|chat\/completions|messages)$/;

const PRESETS: Record<RemoteJudgeName, { url: string; model: string; keyName?: string }> = {
  valen: { url: VALEN_FREE, model: 'valen-2b', keyName: 'VALEN_API_KEY' },
  openai: { url: OPENAI, model: 'gpt-6-luna', keyName: 'OPENAI_API_KEY' },
  systemone: { url: OLLAMA, model: 'nimble' },
  chat: { url: OPENAI, model: UNNAMED_MODEL, keyName: 'OPENAI_API_KEY' },
  claude: { url: ANTHROPIC, model: 'claude-sonnet-5-6', keyName: 'ANTHROPIC_API_KEY' },
};

const VALEN_PRIVACY =
  'Valen says that it does not train on requests, but may process them against abuse, and names no retention period.';
const KEYED = { needsKey: true, mayCharge: true, onThisMachine: false, concurrency: 4 };

const KNOWN_SERVICES = new Map<string, Service>([
  [
    new URL(VALEN_FREE).origin,
    {
      label: "Valen's free service",
      keyNames: [],
      needsKey: false,
      mayCharge: false,
      onThisMachine: false,
      requestsPerMinute: 5,
      concurrency: 1,
      privacy: VALEN_PRIVACY,
    },
  ],
  [
    new URL(VALEN_KEYED).origin,
    { ...KEYED, label: 'Valen', keyNames: ['VALEN_API_KEY'], requestsPerMinute: 60, privacy: VALEN_PRIVACY },
  ],
  [new URL(OPENAI).origin, { ...KEYED, label: 'OpenAI', keyNames: ['OPENAI_API_KEY'], requestsPerMinute: 300 }],
  [new URL(ANTHROPIC).origin, { ...KEYED, label: 'Anthropic', keyNames: ['ANTHROPIC_API_KEY'], requestsPerMinute: 50 }],
]);

export function resolveEndpoint(choice: JudgeChoice, key: (name: string) => string | undefined): Endpoint {
  const preset = PRESETS[choice.name];
  const keyedValen = choice.name === 'valen' && key('VALEN_API_KEY')?.trim();
  const address = new URL(choice.url ?? (keyedValen ? VALEN_KEYED : preset.url));
  const path = address.pathname.split('/').filter(Boolean).join('/').replace(PASTED_ROUTE, '') || 'v1';
  return {
    judge: choice.name,
    url: `${address.origin}/${path}`,
    model: choice.model ?? preset.model,
    service: KNOWN_SERVICES.get(address.origin) ?? ownServer(address, preset.keyName),
  };
}

/** Where set-up should store the key that a user gives for this choice. `undefined` if the service takes none. */
export function keySlot(choice: JudgeChoice): { name: string; required: boolean } | undefined {
  if (choice.name === 'valen' && choice.url === undefined) return { name: 'VALEN_API_KEY', required: false };
  const { keyNames, needsKey } = resolveEndpoint(choice, () => undefined).service;
  return keyNames[0] === undefined ? undefined : { name: keyNames[0], required: needsKey };
}

// A vendor's key may go to a gateway on this machine, but never to a third party that only speaks the same protocol.
function ownServer(address: URL, vendorKey: string | undefined): Service {
  const onThisMachine = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(address.hostname);
  return {
    label: `the server at ${address.host}`,
    keyNames: [address.origin, OWN_SERVER_KEY, ...(onThisMachine && vendorKey ? [vendorKey] : [])],
    needsKey: false,
    mayCharge: !onThisMachine,
    onThisMachine,
    requestsPerMinute: onThisMachine ? 6000 : 600,
    concurrency: 2,
  };
}
