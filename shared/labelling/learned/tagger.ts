/** One chain with its features and labels: it labels either sentences or paragraphs. */
import { oncePer } from '../../domain/oncePer';
import {
  fitWeights,
  HEAD_START,
  probabilitiesAmong,
  probabilitiesOf,
  type Sequence,
  type Weights,
} from './chain';
import { CLUE, wordsOfClue } from './clues';
import { TABLES } from './features';
import { isWording, type Sheet } from './sheet';

export interface Tagger extends Weights {
  /** Label ids, in the order of the weights. */
  labels: string;
  /** The hash of each row of the emissions. */
  hashes: Int32Array;
  /** What each label's probability is multiplied by when one is chosen: more for rare labels. */
  boosts: number[];
}

/** An essay's features, and the label that the rules give each of its units. */
export interface Units {
  sheet: Sheet;
  byRules: string;
}

export interface Guess {
  label: string;
  /** By label id. They add up to one. */
  probabilities: Record<string, number>;
}

const MAX_FEATURES = 60_000;
/** A label this many times rarer than the commonest is boosted, or it would seldom be suggested. */
const RARE = 8;
const BOOST = 0.5;

const rowsOf = oncePer(
  (hashes: Int32Array) => new Map(Array.from(hashes, (hash, row) => [hash, row])),
);

function sequenceOf({ sheet, byRules }: Units, hashes: Int32Array, labels: string): Sequence {
  const rows = rowsOf(hashes);
  const starts = new Int32Array(sheet.starts.length);
  const features = new Int32Array(sheet.hashes.length);
  const values = new Float32Array(sheet.hashes.length);
  let size = 0;
  for (let unit = 1; unit < starts.length; unit++) {
    for (let i = sheet.starts[unit - 1]; i < sheet.starts[unit]; i++) {
      const row = rows.get(sheet.hashes[i]);
      if (row === undefined) continue;
      features[size] = row;
      values[size++] = sheet.values[i];
    }
    starts[unit] = size;
  }
  return {
    starts,
    features: features.subarray(0, size),
    values: values.subarray(0, size),
    steps: Int32Array.from(sheet.steps),
    favoured: Int32Array.from(byRules, (label) => labels.indexOf(label)),
  };
}

/** Wording that only one essay has is left out: it would teach nothing, and it is that student's. */
function vocabularyOf(essays: readonly Units[]): Int32Array {
  const found = new Map<number, { essays: number; last: number }>();
  essays.forEach(({ sheet }, essay) => {
    for (const hash of sheet.hashes) {
      const known = found.get(hash);
      if (!known) found.set(hash, { essays: isWording(hash) ? 1 : Infinity, last: essay });
      else if (known.last !== essay) [known.essays, known.last] = [known.essays + 1, essay];
    }
  });
  let kept = [...found];
  for (let least = 2; least === 2 || kept.length > MAX_FEATURES; least++)
    kept = kept.filter(([, { essays }]) => essays >= least);
  return Int32Array.from(kept, ([hash]) => hash).sort();
}

const placesOf = (gold: readonly (string | undefined)[], labels: string) =>
  Int32Array.from(gold, (label) => (label ? labels.indexOf(label) : -1));

/** Nothing if no unit has one of the labels. */
export function fitTagger(
  essays: readonly (Units & { gold: readonly (string | undefined)[] })[],
  labels: string,
): Tagger | undefined {
  const taught = essays.filter(({ gold }) => gold.some((label) => label && labels.includes(label)));
  if (!taught.length) return undefined;
  const hashes = vocabularyOf(taught);
  const lessons = taught.map((essay) => ({
    ...sequenceOf(essay, hashes, labels),
    gold: placesOf(essay.gold, labels),
  }));
  const uses = [...labels].map(() => 0);
  for (const { gold } of lessons) for (const label of gold) if (label >= 0) uses[label]++;
  const most = Math.max(...uses);
  return {
    ...fitWeights(lessons, { size: labels.length, features: hashes.length, tables: TABLES }),
    labels,
    hashes,
    boosts: uses.map((used) => (used ? Math.max(1, most / (used + 5) / RARE) ** BOOST : 1)),
  };
}

/** With `gold`, each unit's guess also goes by people's labels on the other units. */
export function guess(
  tagger: Tagger,
  units: Units,
  gold?: readonly (string | undefined)[],
): Guess[] {
  const { labels, size, boosts } = tagger;
  const sequence = sequenceOf(units, tagger.hashes, labels);
  const all = gold
    ? probabilitiesAmong(tagger, { ...sequence, gold: placesOf(gold, labels) })
    : probabilitiesOf(tagger, sequence);
  return Array.from(units.byRules, (_, unit) => {
    const probabilities: Record<string, number> = {};
    let best = 0;
    for (let k = 0; k < size; k++) {
      probabilities[labels[k]] = all[unit * size + k];
      if (all[unit * size + k] * boosts[k] > all[unit * size + best] * boosts[best]) best = k;
    }
    return { label: labels[best], probabilities };
  });
}

function overlaps(clue: number, other: number): boolean {
  if (clue < 0 || other < 0) return false;
  const [[from, to], [otherFrom, otherTo]] = [wordsOfClue(clue), wordsOfClue(other)];
  return from < otherTo && otherFrom < to;
}

/** The evidence that does most to put a unit's label ahead of its rival, strongest first. */
export function cluesFor(
  { labels, size, hashes, emissions }: Tagger,
  { sheet, byRules }: Units,
  unit: number,
  [label, rival]: [string, string],
): number[] {
  const rows = rowsOf(hashes);
  const [ours, theirs] = [labels.indexOf(label), labels.indexOf(rival)];
  const headStart = HEAD_START * (+(byRules[unit] === label) - +(byRules[unit] === rival));
  const leads = new Map([[CLUE.rule, headStart]]);
  for (let i = sheet.starts[unit]; i < sheet.starts[unit + 1]; i++) {
    const [row, clue] = [rows.get(sheet.hashes[i]), sheet.clues[i]];
    if (row === undefined || clue === CLUE.none) continue;
    const lead = sheet.values[i] * (emissions[row * size + ours] - emissions[row * size + theirs]);
    leads.set(clue, (leads.get(clue) ?? 0) + lead);
  }
  const ranked = [...leads].sort(([, a], [, b]) => b - a);
  const clues: number[] = [];
  for (const [clue, lead] of ranked)
    if (lead > Math.max(0, ranked[0][1] / 4) && clues.length < 3)
      if (!clues.some((other) => overlaps(clue, other))) clues.push(clue);
  return clues;
}
