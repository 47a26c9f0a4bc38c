/** Inputs that several methods take, with their limits. */
import { toUint8Array } from 'js-base64';
import { z } from 'zod';
import { scaleProblem } from '../domain/scale';

const MAX_NAME_LENGTH = 100;
const MAX_NOTE_LENGTH = 10_000;

/** A row's key. Where a person or a trait is meant, its name does as well. */
export const key = z.string().max(200);

export const name = z
  .string()
  .trim()
  .min(1, 'Enter a name.')
  .max(MAX_NAME_LENGTH, `A name can have at most ${MAX_NAME_LENGTH} characters.`);

export const note = z
  .string()
  .max(MAX_NOTE_LENGTH, `A note can have at most ${MAX_NOTE_LENGTH} characters.`);

const NOT_A_SHARE = 'Enter a share between 0 and 100%.';
export const share = z.number(NOT_A_SHARE).min(0, NOT_A_SHARE).max(1, NOT_A_SHARE);

export const seed = z.int().optional();

const scaleNumber = z.number('A scale needs three numbers.');
export const scale = z
  .object({ min: scaleNumber, max: scaleNumber, step: scaleNumber })
  .superRefine((value, context) => {
    const message = scaleProblem(value);
    if (message) context.addIssue({ code: 'custom', message });
  });

/** Over HTTP, bytes travel as base64. */
export const bytes = z.union([
  z.custom<Uint8Array>((value) => value instanceof Uint8Array),
  z.string().transform(toUint8Array),
]);

export const file = z.object({ name: z.string().max(1000), bytes });

/** A file for the user to save. Bytes come as base64, since a reply is JSON. */
export type FileReply = { name: string } & ({ text: string } | { base64: string });

/** Whether to show essays that wait in the caller's open queue, at the cost of reading them blind. */
export const reveal = z.boolean().default(false);
