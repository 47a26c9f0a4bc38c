/** Turns essay records into the edits that add them to a project. It stores nothing itself. */
import { isEqual } from 'es-toolkit';
import { UserError } from '../domain/errors';
import type { Labelling, Layout, Range } from '../domain/layout';
import { findNamed, readsOfEssay, rulesOf } from '../domain/lookup';
import type { Essay } from '../domain/rows';
import type { Scale } from '../domain/scale';
import { nameKey } from '../domain/words';
import type { EssayRecord, SourcedRecord } from '../formats/record';
import { suggestLabels } from '../labelling/suggest';
import { put, type Edit } from '../log/event';
import { changesFor, type State } from '../log/state';
import { newPerson } from '../workflow/people';
import { judgmentEdits } from './importJudgments';
import { traitsFor } from './importScales';

const ESSAYS_PER_SHARD = 500;

/** A record with all that follows from its text alone. */
export interface PreparedRecord extends SourcedRecord {
  fingerprint: string;
  words: number;
  layout: Layout;
  masked?: readonly Range[];
  suggested: Labelling;
  labeller: string;
}

export interface ImportOptions {
  /** For traits, and sets of a trait, that have no scores yet. */
  scale?: Scale;
  /** Whether the file wins where it differs from the project. */
  replace?: boolean;
}

export interface ImportSummary {
  added: number;
  updated: number;
  unchanged: number;
  /** Values in which the files differ from the project. */
  differing: number;
  /** New essays of a single paragraph. */
  unbroken: number;
}

export interface ImportPlan {
  edits: Edit[];
  /** The new essays' texts, by shard and essay. */
  shards: Map<string, Record<string, string>>;
  summary: ImportSummary;
}

export interface ImportHost {
  state: State;
  textOf(essay: string): string;
  newKey(): string;
  /** Goes through the items in turn, and may let other work in between. */
  inSlices<T>(items: Iterable<T>, work: (item: T) => unknown): Promise<void>;
}

/** An essay without an id is named by its text, so that importing it again finds it. */
function byId(records: readonly PreparedRecord[]): Map<string, PreparedRecord> {
  const sources = new Map<string, PreparedRecord>();
  const copies = new Map<string, number>();
  for (const prepared of records) {
    const { record, source, fingerprint } = prepared;
    let id = record.id;
    if (id === undefined) {
      const copy = (copies.get(fingerprint) ?? 0) + 1;
      copies.set(fingerprint, copy);
      id = `essay-${fingerprint.slice(0, 10)}${copy > 1 ? `-${copy}` : ''}`;
    }
    const first = sources.get(id);
    if (first && isEqual(first.record, record)) continue;
    if (first)
      throw new UserError(
        `${source}: the id “${id}” is also used at ${first.source}. Give each essay its own id.`,
      );
    sources.set(id, prepared);
  }
  return sources;
}

const hasSpans = (record: EssayRecord): boolean =>
  [record, ...Object.values(record.reads ?? {})].some(
    (work) => work.spans?.length || work.paragraphSpans?.length,
  );

/** Finds a row by a name, or adds one the first time that the name is met. */
function finder(find: (name: string) => string | undefined, add: (name: string) => string) {
  const keys = new Map<string, string>();
  return (name: string): string => {
    if (!keys.has(name)) keys.set(name, find(name) ?? add(name));
    return keys.get(name)!;
  };
}

export async function planImport(
  { state, textOf, newKey, inSlices }: ImportHost,
  records: readonly PreparedRecord[],
  options: ImportOptions,
): Promise<ImportPlan> {
  const summary = { added: 0, updated: 0, unchanged: 0, differing: 0, unbroken: 0 };
  const shards: ImportPlan['shards'] = new Map();
  const plain = records.map(({ record }) => record);
  const traits = traitsFor(state, plain, options.scale, newKey);
  const edits = [...traits.values()].map(({ key, trait }) => put('traits', key, trait));

  const people = new Map(state.people);
  const personNamed = finder(
    (name) => findNamed(people, name)?.[0],
    (name) => {
      const key = newKey();
      people.set(key, newPerson(name));
      edits.push(put('people', key, people.get(key)!));
      return key;
    },
  );
  const prompts = new Map([...state.prompts].map(([key, { text }]) => [text, key]));
  const promptKey = finder(
    (text) => prompts.get(text),
    (text) => {
      const key = newKey();
      edits.push(put('prompts', key, { text }));
      return key;
    },
  );
  const choose = <T>(stored: T | undefined, given: T | undefined): T | undefined => {
    if (stored === undefined || given === undefined || isEqual(stored, given))
      return stored ?? given;
    summary.differing++;
    return options.replace ? given : stored;
  };

  const keyById = new Map([...state.essays].map(([key, { id }]) => [id, key]));
  let number = [...state.essays.values()].reduce((most, { number }) => Math.max(most, number), 0);
  let shard = '';
  const newEssay = (key: string, id: string, prepared: PreparedRecord): Essay => {
    const { record, fingerprint, words, layout, masked, suggested, labeller } = prepared;
    if (summary.added++ % ESSAYS_PER_SHARD === 0) shards.set((shard = newKey()), {});
    shards.get(shard)![key] = record.text;
    if (layout.length === 1) summary.unbroken++;
    return {
      id,
      number: ++number,
      shard,
      columns: [],
      use: record.use ?? 'corpus',
      fingerprint,
      words,
      layout,
      masked,
      suggested,
      labeller,
    };
  };

  await inSlices(byId(records), ([id, prepared]) => {
    const { record, source } = prepared;
    const key = keyById.get(id) ?? newKey();
    const stored = state.essays.get(key);
    try {
      const isSameText = !stored || textOf(key) === record.text;
      // A spreadsheet may change line ends, which matters only where offsets come with the text.
      const isAlike = stored?.fingerprint === prepared.fingerprint && !hasSpans(record);
      if (!isSameText && !isAlike && (record.id !== undefined || hasSpans(record)))
        throw new UserError(`the project has another text under the id “${id}”. Change the id.`);
      const base = stored ?? newEssay(key, id, prepared);
      const columns = new Map(base.columns);
      for (const [name, value] of Object.entries(record.columns ?? {}))
        columns.set(name, choose(columns.get(name), value)!);
      const essay: Essay = {
        ...base,
        prompt: choose(base.prompt, record.prompt ? promptKey(record.prompt) : undefined),
        set: choose(base.set, record.set),
        fold: choose(base.fold, record.fold),
        student: choose(base.student, record.student),
        columns: [...columns],
      };
      if (stored && isSameText && essay.student !== stored.student) essay.masked = prepared.masked;
      // All readers of an essay get the same suggestions, so a late prompt counts only before any.
      const isUnread = () => readsOfEssay(state, key).every((read) => !read.labeller);
      if (stored?.labeller === 'rules' && essay.prompt !== stored.prompt && isUnread())
        essay.suggested = suggestLabels(
          {
            text: textOf(key),
            layout: essay.layout,
            prompt: record.prompt,
          },
          rulesOf(state),
        );
      const traitNamed = (name: string) => traits.get(nameKey(name))!;
      const own = [
        put('essays', key, essay),
        ...judgmentEdits({ state, key, essay, record, traitNamed, personNamed, choose }),
      ];
      edits.push(...own);
      if (stored) summary[changesFor(state, own).length ? 'updated' : 'unchanged']++;
    } catch (error) {
      throw error instanceof UserError ? new UserError(`${source}: ${error.message}`) : error;
    }
  });
  return { edits, shards, summary };
}
