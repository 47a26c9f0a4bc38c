import type { AnnotatedEssay } from '../formats/annotations/annotated';
import type { Extracted } from '../formats/documents/markup';
import type { SourcedRecord } from '../formats/record';
import type { Table } from '../formats/tables/table';

/** All that follows from one file alone, so that changing a choice reads nothing again. */
export type ParsedFile = { path: string } & (
  | ({ kind: 'document' } & Extracted)
  | { kind: 'table'; table: Table }
  | { kind: 'records'; records: Candidate[] }
  | { kind: 'annotated'; essays: AnnotatedEssay[] }
  | { kind: 'problem'; message: string }
  | { kind: 'skipped'; reason: string }
);

export const ofKind = <Kind extends ParsedFile['kind']>(
  files: readonly ParsedFile[],
  ...kinds: Kind[]
) =>
  files.filter((file): file is Extract<ParsedFile, { kind: Kind }> =>
    kinds.includes(file.kind as Kind),
  );

/** Why something is left out that the user unticked. */
export const CHOSEN = 'You chose to leave it out.';

/** An essay that the files offer. */
export interface Candidate extends SourcedRecord {
  /** False if it only adds scores, a prompt or columns to an essay from elsewhere. */
  hasText?: boolean;
  /** Its student is only the name typed in the essay, so a table's spelling goes before it. */
  isStudentStated?: boolean;
  notes?: string[];
  /** Why it stays out unless the user takes it in. */
  leftOut?: string;
}
