import { z } from 'zod';
import type { Role } from '../domain/rows';

/**
 * `app` needs no open project and `anyone` no chosen person; neither can be called from another
 * machine, so whatever takes or gives a path is one of them. Otherwise the lowest role that may call.
 */
export type Access = 'app' | 'anyone' | Role;

export interface Method<A extends Access, Input extends z.ZodType, Output> {
  access: A;
  input: Input;
  /** Never set: it carries the type of the reply. */
  output?: [Output];
}

/** Declares a method: `method('lead', { name: z.string() }).returns<Reply>()`. */
export function method<A extends Access, Shape extends z.ZodRawShape = Record<never, never>>(
  access: A,
  shape?: Shape,
) {
  const input = z.strictObject(shape ?? ({} as Shape));
  return { returns: <Output = void>(): Method<A, typeof input, Output> => ({ access, input }) };
}
