/** What every annotation tool's file is read into, and what is written to each. */
import type { Span, UnitKind } from '../../domain/layout';

/** Offsets are ours, and the label is still as the tool named it. */
export interface NamedSpan extends Span {
  kind?: UnitKind;
}

export interface Annotation {
  /** Absent where the file does not say, or where this is the gold annotation. */
  annotator?: string;
  spans: NamedSpan[];
  scores?: Record<string, number>;
}

export interface AnnotatedEssay {
  source: string;
  id?: string;
  text: string;
  /** Its prompt, set and whatever else the tool carried along. */
  fields?: Record<string, unknown>;
  /** The folder or file that it came in, for tools that keep one for each annotator. */
  holder?: string;
  annotations: Annotation[];
}

/** The folder under which we put each reader's work, and the name that we give the gold. */
export const READERS = 'readers';
export const GOLD = 'gold';

/** Where a tool has one set of labels, this tells a paragraph's Conclusion from a sentence's. */
export const PARAGRAPH_PREFIX = 'Paragraph-';

export type LabelName = Pick<NamedSpan, 'kind' | 'label'>;

export const flatLabel = ({ kind, label }: LabelName): string =>
  kind === 'paragraph' ? PARAGRAPH_PREFIX + label : label;
