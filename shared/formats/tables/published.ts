/** Corpora whose files do not state their scales. */
import { groupBy } from 'es-toolkit';
import { DEFAULT_SCALE, isOnScale, isWithinScale, type Scale } from '../../domain/scale';
import { dictionary, FINAL, type EssayRecord, type RecordTrait } from '../record';
import { columnOf, type Table } from './table';

type Scales = Pick<Required<RecordTrait>, 'scale' | 'finalScale'>;

const whole = (min: number, max: number): Scale => ({ min, max, step: 1 });
const single = (scale: Scale): Scales => ({ scale, finalScale: scale });
const summed = (scale: Scale): Scales => ({
  scale,
  finalScale: { ...scale, min: 2 * scale.min, max: 2 * scale.max },
});

/** By set: the overall score's scales, then those of any other trait. */
const ASAP = new Map<string | undefined, [Scales, Scales?]>([
  ['1', [summed(whole(1, 6))]],
  ['2', [single(whole(1, 6)), single(whole(1, 4))]],
  ['3', [single(whole(0, 3))]],
  ['4', [single(whole(0, 3))]],
  ['5', [single(whole(0, 4))]],
  ['6', [single(whole(0, 4))]],
  ['7', [summed(whole(0, 15)), single(whole(0, 3))]],
  ['8', [summed(whole(0, 30)), single(whole(1, 6))]],
]);
const ELLIPSE = single({ min: 1, max: 5, step: 0.5 });

const has = (table: Table, ...keys: string[]) => keys.every((key) => columnOf(table, [key]) >= 0);

export const isAsap = (table: Table): boolean => has(table, 'essayid', 'essayset', 'essay');

const fits = ({ scale, finalScale }: Scales, scores: Record<string, number>): boolean =>
  Object.entries(scores).every(([rater, score]) =>
    rater === FINAL ? isWithinScale(finalScale, score) : isOnScale(scale, score),
  );

/** Gives ASAP's and ELLIPSE's records their published scales, unless a chosen one fits them. */
export function addPublishedScales(
  table: Table,
  records: readonly EssayRecord[],
  chosen?: Scale,
): void {
  const asap = isAsap(table);
  if (!asap && !has(table, 'fulltext', 'cohesion', 'phraseology')) return;
  const scored = records.flatMap((record) =>
    Object.entries(record.scores ?? {}).map(([trait, scores]) => ({ record, trait, scores })),
  );
  for (const group of Object.values(
    groupBy(scored, ({ record, trait }) => `${record.set}/${trait}`),
  )) {
    const [
      {
        record: { set },
        trait,
      },
    ] = group;
    const published = asap ? ASAP.get(set)?.[/^domain1$/i.test(trait) ? 0 : 1] : ELLIPSE;
    const candidates = [chosen && single(chosen), published, summed(chosen ?? DEFAULT_SCALE)];
    const scales = candidates.find((own) => own && group.every(({ scores }) => fits(own, scores)));
    // Where none fits, the error should name the scale that the user expects.
    const taken = scales ?? (chosen ? undefined : published);
    if (taken)
      for (const { record } of group)
        (record.traits ??= dictionary())[trait] = { ...record.traits[trait], ...taken };
  }
}
