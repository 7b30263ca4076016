import { Rejected } from './http-failure';
import type { ApiRequest } from './sdk';

type Field = 'response_format' | 'max_completion_tokens';

const COMPLAINTS: [Field, RegExp][] = [
  ['response_format', /response_format|json_schema|structured output/i],
  ['max_completion_tokens', /max_completion_tokens/],
];

/**
 * Some compatible servers lack the newer fields of a chat request. One that refuses such a field by name is asked again
 * without it, and from then on. The reply is still checked against the schema, which the instructions also describe.
 */
export class ChatFallback {
  private readonly refused = new Set<Field>();

  async send<T>(request: ApiRequest, attempt: (request: ApiRequest) => Promise<T>): Promise<T> {
    if (request.route !== 'chat') return attempt(request);
    const body = { ...request.body };
    if (this.refused.has('response_format')) delete body.response_format;
    if (this.refused.has('max_completion_tokens')) {
      body.max_tokens = body.max_completion_tokens;
      delete body.max_completion_tokens;
    }
    try {
      return await attempt({ route: 'chat', body });
    } catch (error) {
      const words = error instanceof Rejected ? error.reply : '';
      const [field] = COMPLAINTS.find(([name, complaint]) => name in body && complaint.test(words)) ?? [];
      if (!field) throw error;
      this.refused.add(field);
      return this.send(request, attempt);
    }
  }
}
