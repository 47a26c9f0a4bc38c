import { sum } from 'es-toolkit';
import { hashOf } from '../../math/hash';
import { contentKey, type ContentCache } from '../cache';
import type { Context, LearningEssay } from '../system';
import { labelGrams, textGrams, type Channel, type Places, type TextChannel } from './grams';
import { measure } from './measures';
import { orderCuesOf, type OrderCues } from './orderCues';
import { readEssay } from './reading';
import { signsOf, type Signs } from './signs';
import { tallyOf } from './tally';

interface TextFeatures {
  /** Orders essays by content, so that no result depends on the order of import. */
  hash: number;
  /** Names these very features in the keys of cached results. */
  serial: number;
  grams: Record<TextChannel, Uint32Array>;
  places: Places;
  measures: Float32Array;
  order: OrderCues;
  signs: Signs;
}

/** All that the scorer uses of an essay. None of it depends on a score or on other essays. */
export interface Features extends TextFeatures {
  grams: Record<Channel, Uint32Array>;
}

let lastSerial = 0;

function textFeatures(essay: LearningEssay): TextFeatures {
  const reading = readEssay(essay);
  const tally = tallyOf(reading);
  return {
    hash: hashOf(essay.text),
    serial: ++lastSerial,
    grams: {
      letters: textGrams(reading, 'letters'),
      skeleton: textGrams(reading, 'skeleton'),
      classes: textGrams(reading, 'classes'),
    },
    places: reading.paragraphs.map((sentences) => ({
      paragraph: sentences[0].paragraph,
      sentences: sentences.map(({ place }) => place),
    })),
    measures: measure(reading, tally, essay.prompt),
    order: orderCuesOf(reading, tally),
    signs: signsOf(reading, tally, essay.prompt),
  };
}

const bytesOf = ({ grams, order }: TextFeatures): number =>
  sum(
    [...Object.values(grams), order.sentences.cues, order.paragraphs.cues].map((a) => a.byteLength),
  ) + 4000;

export function featuresOf(essay: LearningEssay, cache: ContentCache): Features {
  const text = cache.remember(`combined\0${contentKey(essay)}`, () => textFeatures(essay), bytesOf);
  return { ...text, grams: { ...text.grams, labels: labelGrams(text.places, essay.labels) } };
}

export function allFeatures(
  essays: readonly LearningEssay[],
  { cache, progress }: Pick<Context, 'cache' | 'progress'>,
): Features[] {
  return essays.map((essay, at) => {
    if (at % 50 === 0) progress(at / essays.length, 'Reading the essays');
    return featuresOf(essay, cache);
  });
}

/** A cache key for what depends only on these essays' text, in this order. */
export const keyOf = (name: string, essays: readonly Features[]): string =>
  `combined ${name}\0${essays.map(({ serial }) => serial).join()}`;

/** Caches what follows from one channel of these essays. Labels change while the text stays, so theirs is made afresh. */
export function rememberFor<T extends ArrayBufferView>(
  essays: readonly Features[],
  channel: Channel,
  name: string,
  { cache }: Pick<Context, 'cache'>,
  make: () => T,
): T {
  if (channel === 'labels') return make();
  return cache.remember(keyOf(`${channel} ${name}`, essays), make, (made) => made.byteLength);
}
