import { z } from 'zod';
import { DEFAULT_THRESHOLDS } from './verdict';

const probability = z.number().min(0).max(1);

export const thresholdsSchema = z
  .strictObject({
    accept: probability.default(DEFAULT_THRESHOLDS.accept).describe('At or above this, a probability counts as yes.'),
    reject: probability.default(DEFAULT_THRESHOLDS.reject).describe('Below this, a probability counts as no.'),
  })
  .refine(({ accept, reject }) => reject <= accept && accept > 0, {
    message: '"accept" must be above 0, and "reject" no higher than "accept"',
  });
