import { z } from 'zod';
import type { Layout, Range } from '../domain/layout';
import type { Scale } from '../domain/scale';
import type { LabelTarget } from '../formats/annotations/labels';
import type { ColumnUse } from '../formats/tables/columns';
import { FIELDS } from '../formats/tables/fields';
import type { ImportSummary } from '../records/importPlan';
import { file, key, name, note, scale } from './fields';
import { method } from './method';

const TABLE_ROLES = ['essays', 'roster', 'ignore'] as const;
export type TableRole = (typeof TABLE_ROLES)[number];

const columnUse = z.union([
  z.object({ use: z.literal('score'), trait: name.optional(), rater: name.optional() }),
  z.object({ use: z.enum([...FIELDS, 'keep', 'ignore']) }),
]);

/** Everything that the user can decide about an import. Essays are named by their `source`. */
const choices = {
  /** For traits and sets that have no scores yet. */
  scale: scale.optional(),
  /** Whether the files win where they differ from the project. */
  replace: z.boolean().optional(),
  skipUnreadable: z.boolean().optional(),
  /** For the essays that bring none. */
  prompt: note.optional(),
  set: z.string().trim().max(100).optional(),
  /** Without `table`, it holds for every table that has the column. */
  columns: z
    .array(z.object({ table: z.string().optional(), name: z.string(), as: columnUse }))
    .optional(),
  tables: z.record(z.string(), z.enum(TABLE_ROLES)).optional(),
  /** Another tool's label, and our letter or name for it, or `ignore`. */
  labels: z.record(z.string(), z.string()).optional(),
  include: z.record(z.string(), z.boolean()).optional(),
  /** The essays, or all, in which nothing is set apart from the body. */
  whole: z.union([z.boolean(), z.array(z.string())]).optional(),
  maskNames: z.boolean().optional(),
};
export type ImportChoices = z.output<z.ZodObject<typeof choices>>;

export interface LeftOut {
  source: string;
  reason: string;
}

export interface RosterReport {
  /** How many students the roster has. Absent without one. */
  students?: number;
  missing: string[];
  late: string[];
  twice: string[];
  /** Students who handed in nothing that can be read. */
  unreadable: string[];
  /** Files that belong to nobody on the roster. */
  unmatched: string[];
}

export interface Duplicate {
  source: string;
  /** The source of an earlier essay of this import, or the id of one in the project. */
  of: string;
  /** 1 if they differ only in case and spacing. */
  share: number;
}

/** What an import does besides adding essays. */
export interface ImportReport {
  /** A message for each file that cannot be read, with its cause and cure. */
  problems: string[];
  leftOut: LeftOut[];
  /** What of a document is not in its essay. */
  notes: { source: string; note: string }[];
  duplicates: Duplicate[];
  roster?: RosterReport;
  tables: TableView[];
}

export interface TableView {
  name: string;
  role: TableRole;
  rows: number;
  columns: { name: string; samples: string[]; as: ColumnUse }[];
}

export interface LabelView {
  name: string;
  spans: number;
  target?: LabelTarget;
}

export interface EssayLine {
  index: number;
  source: string;
  id?: string;
  student?: string;
  words: number;
  paragraphs: number;
  isIncluded: boolean;
  /** Short remarks, such as “Late”. */
  tags: string[];
}

export interface ImportPreview extends ImportReport {
  /** Names exactly what is shown here. */
  draft: string;
  /** Absent while `refusal` says why nothing can be stored. */
  summary?: ImportSummary;
  refusal?: string;
  /** The narrowest scale that holds every score, if the present one does not. */
  fittingScale?: Scale;
  labels: LabelView[];
  total: number;
  /** The first few thousand, those with remarks first. */
  essays: EssayLine[];
}

export interface EssayPreview {
  text: string;
  prompt?: string;
  layout: Layout;
  masked: Range[];
  facts: [name: string, value: string][];
  notes: string[];
}

export const files = z.array(file).min(1, 'Choose at least one file.');

export const importMethods = {
  'essays.import': method('lead', { files, ...choices }).returns<ImportSummary & ImportReport>(),
  /** Stores nothing. With `draft`, it takes the files of that preview again, and any new ones. */
  'import.preview': method('lead', {
    draft: key.optional(),
    files: files.optional(),
    ...choices,
  }).returns<ImportPreview>(),
  'import.essay': method('lead', { draft: key, index: z.int().min(0) }).returns<EssayPreview>(),
  'import.commit': method('lead', {
    draft: key,
    skipUnreadable: choices.skipUnreadable,
  }).returns<ImportSummary>(),
  'import.discard': method('lead', { draft: key }).returns(),
  /** Takes an essay's title, name block and works cited into its body, or sets them apart again. */
  'essays.setApart': method('lead', { essay: key, whole: z.boolean() }).returns(),
};
