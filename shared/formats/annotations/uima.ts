/** UIMA CAS JSON, as INCEpTION exports it: a file for each document and annotator. */
import { z } from 'zod';
import { UserError } from '../../domain/errors';
import type { JsonItem } from '../json';
import { parsed } from '../recordSchema';
import type { AnnotatedEssay } from './annotated';
import { located } from './offsets';

const offset = z.int().min(0).default(0);
const structure = z.looseObject({ '%TYPE': z.string(), begin: offset, end: offset });
const schema = z.object({
  '%HEADER': z.object({ '%OFFSET_ENCODING': z.enum(['UTF-16', 'UTF-32']).optional() }).optional(),
  '%FEATURE_STRUCTURES': z.union([
    z.array(structure),
    z.record(z.string(), structure).transform(Object.values<z.output<typeof structure>>),
  ]),
});

/** Layers that a project made itself, and the built-in one that is often borrowed for spans. */
const LABELLED = /(^|\.)custom\.|\.NamedEntity$/;

export const isUima = (value: Record<string, unknown>): boolean => '%FEATURE_STRUCTURES' in value;

const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : undefined;

/** `path` ends in the document's folder and the annotator's file, in an export of a project. */
export function readUima({ value, source }: JsonItem, path: readonly string[]): AnnotatedEssay {
  const { '%HEADER': header, '%FEATURE_STRUCTURES': all } = parsed(schema, value, source);
  const ofType = (name: string) => all.find((item) => item['%TYPE'].endsWith(`.${name}`));
  const text = ofType('Sofa')?.sofaString;
  if (typeof text !== 'string')
    throw new UserError(`${source} holds no document text. Export it again as UIMA CAS JSON.`);

  const spans = all
    .filter(
      (item) => LABELLED.test(item['%TYPE']) && !('@Governor' in item) && item.end > item.begin,
    )
    .map(({ '%TYPE': type, begin, end, ...features }) => {
      const layer = type.slice(type.lastIndexOf('.') + 1);
      const named = Object.keys(features).filter((key) => /^\w/.test(key) && textIn(features[key]));
      const feature = named.find((key) => /label|value|type|tag/i.test(key)) ?? named[0];
      const kind = /paragraph/i.test(layer) ? ('paragraph' as const) : undefined;
      return { start: begin, end, label: textIn(features[feature]) ?? layer, kind };
    });
  const unit = header?.['%OFFSET_ENCODING'] === 'UTF-32' ? 'codePoints' : 'utf16';

  const [about, document] = [ofType('CASMetadata'), ofType('DocumentMetaData')];
  const at = path.findIndex((part) => part === 'annotation' || part === 'curation');
  const [folder, file] = at < 0 ? [] : path.slice(at + 1);
  const title = folder ?? textIn(about?.sourceDocumentName) ?? textIn(document?.documentTitle);
  const user = textIn(about?.username) ?? file?.replace(/\.(json|zip)$/i, '');
  const isGold = path[at] === 'curation' || user === 'CURATION_USER';
  const annotation = {
    annotator: isGold ? undefined : user,
    spans: located(source, text, spans, unit),
  };
  return {
    source,
    id: (title ?? path.at(-1)!).replace(/\.\w{2,4}$/, ''),
    text,
    holder: user ? undefined : path.join('/').replace(/\.json$/i, ''),
    // This copy is the document before anyone worked on it.
    annotations: user === 'INITIAL_CAS' ? [] : [annotation],
  };
}
