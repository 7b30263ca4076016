import { z } from 'zod';
import type { Usage } from '../judge';

/** All that one request is charged for. */
export interface Consumption extends Usage {
  searches: number;
}

const count = z.number().nonnegative().optional().catch(undefined);

const usageSchema = z.object({
  usage: z.object({
    input_tokens: count,
    prompt_tokens: count,
    output_tokens: count,
    completion_tokens: count,
    server_tool_use: z.object({ web_search_requests: count }).optional().catch(undefined),
  }),
});

/** What a reply says that it used. The estimate stands in where it does not say, so that a budget still holds. */
export function consumptionOf(reply: unknown, estimate: Consumption): Consumption {
  const usage = usageSchema.safeParse(reply).data?.usage;
  return {
    inputTokens: usage?.input_tokens ?? usage?.prompt_tokens ?? estimate.inputTokens,
    outputTokens: usage?.output_tokens ?? usage?.completion_tokens ?? estimate.outputTokens,
    searches: usage?.server_tool_use ? (usage.server_tool_use.web_search_requests ?? 0) : estimate.searches,
  };
}

/** A token is about four ASCII characters, or one of any other script. */
export function estimateTokens(text: string): number {
  const others = text.replace(/\p{ASCII}+/gu, '').length;
  return Math.ceil((text.length - others) / 4) + others;
}

export function totalUsage(parts: readonly Usage[]): Usage {
  return {
    inputTokens: parts.reduce((sum, part) => sum + part.inputTokens, 0),
    outputTokens: parts.reduce((sum, part) => sum + part.outputTokens, 0),
  };
}
