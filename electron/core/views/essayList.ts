/** The Essays table: all essays for those who may see them, and their own work for a reader. */
import type { EssayPage, EssayRow, EssaySort } from '#shared/api/essays';
import type { METHODS } from '#shared/api/table';
import { goldsOf, valueOf } from '#shared/domain/gold';
import { curatedOutline, goldLabels, marksOfRead, overlaid } from '#shared/domain/goldLabels';
import type { UnitKind } from '#shared/domain/layout';
import {
  columnOf,
  countedReads,
  essayTitle,
  personName,
  readOf,
  readsOfEssay,
  readsOfReader,
  requirePerson,
  requireTrait,
} from '#shared/domain/lookup';
import { maskedText } from '#shared/domain/masking';
import type { Essay } from '#shared/domain/rows';
import { roundToScale } from '#shared/domain/scale';
import { ESSAY_STATUSES, statusOf } from '#shared/domain/status';
import { finalScale } from '#shared/domain/traitScales';
import { byName, nameKey } from '#shared/domain/words';
import type { State } from '#shared/log/state';
import { withholding } from '#shared/workflow/blindness';
import { blankRead, showsSuggestions } from '#shared/workflow/work';
import { escapeRegExp, sortBy } from 'es-toolkit';
import type { z } from 'zod';
import type { PersonContext } from '../context';

type Query = z.output<(typeof METHODS)['essays.list']['input']>;

const EXCERPT_LENGTH = 140;
const BEFORE_MATCH = 30;

interface Candidate extends Pick<EssayRow, 'key' | 'status' | 'value'> {
  essay: Essay;
  /** Whether the caller gets their own work on it and nothing else. */
  ownOnly: boolean;
}

export const hasOpenFlag = (state: State, essay: string): boolean =>
  readsOfEssay(state, essay).some(({ flag }) => flag && !flag.handled);

function outlineOf(
  state: State,
  person: string,
  { key, essay, ownOnly }: Candidate,
): EssayRow['outline'] {
  if (!ownOnly) {
    const gold = goldLabels(state, key, 'paragraph');
    return [...curatedOutline(state, key)].map((label, index) => ({
      label,
      checked: !!gold[index].label,
    }));
  }
  const read = readOf(state, key, person) ?? blankRead(state, key, person);
  const own = (kind: UnitKind) => marksOfRead(state, read, kind).map((mark) => mark?.label);
  const human = { sentence: own('sentence'), paragraph: own('paragraph') };
  const isAided = showsSuggestions(state, read);
  return [...overlaid(state, essay, human).outline].map((label, index) => {
    const checked = !!human.paragraph[index];
    return { label: checked || isAided ? label : '', checked };
  });
}

const STATUS_ORDER = Object.keys(ESSAY_STATUSES);

function sorted(context: PersonContext, candidates: Candidate[], { sort, descending }: Query) {
  const { state, person, role } = context;
  const keyOf: Record<EssaySort, (candidate: Candidate) => string | number | undefined> = {
    number: ({ essay }) => essay.number,
    id: ({ essay, ownOnly }) =>
      role === 'reader' ? essay.number : (!ownOnly && essay.student) || essay.id,
    set: ({ essay }) => (role === 'reader' ? essay.number : essay.set),
    words: ({ essay }) => essay.words,
    status: ({ status }) => STATUS_ORDER.indexOf(status),
    score: ({ value }) => (typeof value === 'number' ? value : undefined),
    outline: (candidate) =>
      candidate.ownOnly
        ? outlineOf(state, person, candidate).reduce((text, { label }) => text + label, '')
        : curatedOutline(state, candidate.key),
  };
  const direction = descending ? -1 : 1;
  return candidates
    .map((candidate) => ({ candidate, by: keyOf[sort](candidate) }))
    .sort(({ by: a }, { by: b }) => {
      // Essays without a value come last in both directions.
      if (a === undefined || b === undefined)
        return Number(a === undefined) - Number(b === undefined);
      return direction * (typeof a === 'string' ? byName(a, b as string) : a - (b as number));
    })
    .map(({ candidate }) => candidate);
}

function matchesFilters({ state, role }: PersonContext, query: Query, trait: string) {
  const reader = query.reader && requirePerson(state, query.reader)[0];
  const keys = query.keys && new Set(query.keys);
  const { column } = query;
  return ({ key, essay, status, value, ownOnly }: Candidate): boolean => {
    if (keys && !keys.has(key)) return false;
    if (query.status && status !== query.status) return false;
    if (query.score !== undefined) {
      const scale = finalScale(state.traits.get(trait)!, essay.set);
      if (
        typeof value !== 'number' ||
        (ownOnly ? value : roundToScale(scale, value)) !== query.score
      )
        return false;
    }
    // The other filters would tell a reader what the core keeps from them.
    if (role === 'reader') return true;
    if (query.set !== undefined && essay.set !== query.set) return false;
    if (query.use && essay.use !== query.use) return false;
    if (column && nameKey(columnOf(essay, column.name) ?? '') !== nameKey(column.value))
      return false;
    if (reader && !readOf(state, key, reader)) return false;
    return !query.flagged || (!ownOnly && hasOpenFlag(state, key));
  };
}

/** The page, and the essays on it whose judgments the caller thereby sees. */
export function essayPage(context: PersonContext, query: Query): [EssayPage, seen: string[]] {
  const { state, person, role, project } = context;
  if (!state.essays.size) return [{ rows: [], total: 0, revealable: 0 }, []];
  const [trait] = requireTrait(state, query.trait);
  const isReader = role === 'reader';
  const withheld = withholding(state, person, query.reveal);
  const keys = isReader
    ? readsOfReader(state, person).flatMap((read) => (read.status === 'assigned' ? [] : read.essay))
    : [...state.essays.keys()];
  let revealable = 0;
  const all = keys.map((key): Candidate => {
    const essay = state.essays.get(key)!;
    const reason = isReader ? 'assigned' : withheld(key);
    if (reason === 'queued') revealable++;
    if (reason) {
      const own = readOf(state, key, person);
      const status = own?.status === 'submitted' ? 'submitted' : 'toRead';
      return {
        key,
        essay,
        ownOnly: true,
        status,
        value: isReader ? own && valueOf(own, trait) : undefined,
      };
    }
    const gold = goldsOf(state, key).get(trait)!;
    const status = statusOf(gold, !!state.readsByEssay.get(key)?.size);
    return { key, essay, ownOnly: false, status, value: gold.score ?? gold.code };
  });

  const textOf = ({ key, essay }: Candidate) =>
    isReader ? maskedText(essay, project.textOf(key)) : project.textOf(key);
  const words = query.search.split(/\s+/).filter(Boolean);
  const patterns = words.map(
    (word) => new RegExp(escapeRegExp(word).replace(/['’]/g, "['’]"), 'i'),
  );
  const matchesSearch = (candidate: Candidate) => {
    const { essay } = candidate;
    const names = essayTitle(essay) + (isReader ? '' : ` ${essay.id} ${essay.student ?? ''}`);
    const text = textOf(candidate);
    return patterns.every((pattern) => pattern.test(names) || pattern.test(text));
  };
  const filtered = all.filter(matchesFilters(context, query, trait));
  const found = patterns.length ? filtered.filter(matchesSearch) : filtered;

  const page = sorted(context, found, query).slice(query.offset, query.offset + query.limit);
  const rows = page.map((candidate): EssayRow => {
    const { key, essay, status, value, ownOnly } = candidate;
    const text = textOf(candidate);
    const from = Math.max(0, (patterns.length ? text.search(patterns[0]) : 0) - BEFORE_MATCH);
    return {
      key,
      title: essayTitle(essay),
      ...(isReader ? {} : { id: essay.id, set: essay.set, use: essay.use }),
      ...(ownOnly ? {} : { student: essay.student }),
      words: essay.words,
      excerpt: (from ? '…' : '') + text.slice(from, from + EXCERPT_LENGTH),
      outline: outlineOf(state, person, candidate),
      status,
      value,
      given: ownOnly
        ? []
        : sortBy(countedReads(state, key), [({ reader }) => personName(state, reader)]).flatMap(
            (read) => valueOf(read, trait) ?? [],
          ),
      flagged: !ownOnly && hasOpenFlag(state, key),
    };
  });
  const seen = page.filter(({ ownOnly }) => !ownOnly).map(({ key }) => key);
  return [{ rows, total: found.length, revealable }, seen];
}
