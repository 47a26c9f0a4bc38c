import { isPlainObject } from 'es-toolkit';
import { UserError } from '../domain/errors';
import { nameKey } from '../domain/words';
import type { TableRecord } from './tables/essayTable';
import { parseRecord, RECORD_FIELDS } from './recordSchema';

export interface JsonItem {
  value: unknown;
  source: string;
}

function attempt(text: string): { value: unknown } | { cause: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { cause: (error as Error).message.replace(/\s+/g, ' ') };
  }
}

/** The values of a JSON Lines file, or the items of a file that is one JSON array or object. */
export function jsonItems(name: string, text: string): JsonItem[] {
  const lines = text.split(/\r\n|[\r\n]/);
  const first = lines.find((line) => line.trim())?.trim();
  if (!first) throw new UserError(`${name} is empty.`);
  if (first[0] === '[' || 'cause' in attempt(first)) {
    const whole = attempt(text);
    if ('value' in whole)
      return Array.isArray(whole.value)
        ? whole.value.map((value, i) => ({ value, source: `${name}, item ${i + 1}` }))
        : [{ value: whole.value, source: name }];
    if (first[0] === '[' || first === '{')
      throw new UserError(`${name} is not valid JSON (${whole.cause}). Export it again.`);
  }
  return lines.flatMap((line, i) => {
    if (!line.trim()) return [];
    const source = `${name}, line ${i + 1}`;
    const result = attempt(line.trim());
    if ('value' in result) return [{ value: result.value, source }];
    throw new UserError(
      `${source} is not valid JSON (${result.cause}). Each line must hold one whole record.`,
    );
  });
}

const FIELD_BY_KEY = new Map(RECORD_FIELDS.map((field) => [nameKey(field), field]));

/** One of our own records. Plain values in fields that we do not know are kept as columns. */
export function recordFromJson({ value, source }: JsonItem): TableRecord {
  if (!isPlainObject(value))
    throw new UserError(`${source} is not a record. Write it as {"text": "…"}.`);
  const fields: [string, unknown][] = [];
  const others: [string, string][] = [];
  for (const [key, content] of Object.entries(value)) {
    const field = FIELD_BY_KEY.get(nameKey(key));
    if (field) fields.push([field, content]);
    else if (typeof content !== 'object') others.push([key, String(content)]);
  }
  const given = Object.fromEntries(fields);
  const hasText =
    given.text != null ||
    given.id == null ||
    !(given.scores ?? given.prompt ?? given.spans ?? given.reads);
  const record = parseRecord(hasText ? given : { ...given, text: '' }, source);
  if (others.length) record.columns = { ...Object.fromEntries(others), ...record.columns };
  return { record, source, hasText };
}
