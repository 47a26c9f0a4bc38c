/** The raw score is a sum, so each reason is exactly one part of it. */
import { groupBy, sumBy } from 'es-toolkit';
import { listOf } from '../../domain/words';
import type { Explanation, LearningEssay } from '../system';
import { standardised } from './curves';
import type { Features } from './features';
import { CHANNELS, textGrams, type Channel, type TextChannel } from './grams';
import { MEASURES, THEMES, type Theme } from './measures';
import { effectsOf, type Model } from './model';
import { readEssay, type Reading } from './reading';

type Reason = Explanation['reasons'][number];

const CHANNEL_NAMES: Record<Channel, string> = {
  letters: 'Wording',
  skeleton: 'Phrasing',
  classes: 'Sentence patterns',
  labels: 'Paragraph and sentence labels',
};
const PHRASE_TOKENS = 4;
const PHRASES = 3;
const MEASURES_NAMED = 2;

/** The stretches of the essay whose n-grams push hardest in one direction. */
function tellingPhrases(
  model: Model,
  reading: Reading,
  channel: TextChannel,
  sign: number,
): string[] {
  const sources: number[] = [];
  const pushes = new Float64Array(sumBy(reading.sentences, ({ tokens }) => tokens.length));
  textGrams(reading, channel, sources).forEach((bucket, at) => {
    pushes[sources[at]] += sign * model.grams[channel].table[bucket];
  });
  let first = 0;
  const best = reading.sentences.map(({ tokens, spaced }) => {
    let [start, push] = [0, 0];
    for (let at = 0; at === 0 || at + PHRASE_TOKENS <= tokens.length; at++) {
      const end = Math.min(at + PHRASE_TOKENS, tokens.length);
      const total = pushes.subarray(first + at, first + end).reduce((a, b) => a + b);
      if (total > push && tokens[at].isWord) [start, push] = [at, total];
    }
    first += tokens.length;
    const words = tokens
      .slice(start, start + PHRASE_TOKENS)
      .map(({ text }, at) => (at && spaced[start + at] ? ` ${text}` : text));
    return { text: `“${words.join('')}”`, push };
  });
  const pushing = best.filter(({ push }) => push > 0).sort((a, b) => b.push - a.push);
  return pushing.slice(0, PHRASES).map(({ text }) => text);
}

function channelReason(model: Model, reading: Reading, channel: Channel, effect: number): Reason {
  const like = `Like ${effect > 0 ? 'higher' : 'lower'}-scored essays`;
  const phrases =
    channel === 'labels' ? [] : tellingPhrases(model, reading, channel, Math.sign(effect));
  const text = phrases.length ? `${like}, as in ${listOf(phrases)}.` : `${like}.`;
  return { name: CHANNEL_NAMES[channel], text, effect };
}

function themeReasons(model: Model, { measures }: Features, effects: Float32Array): Reason[] {
  const scores = standardised(model.standard, measures);
  const parts = MEASURES.map(({ theme, more, less }, at) => ({
    theme,
    text: scores[at] > 0 ? more : less,
    effect: effects[at],
  }));
  return Object.entries(groupBy(parts, ({ theme }) => theme)).map(([theme, own]) => {
    const effect = sumBy(own, (part) => part.effect);
    const named = own
      .filter((part) => part.effect * effect > 0)
      .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect))
      .slice(0, MEASURES_NAMED);
    const text = `Compared with most essays: ${listOf(named.map((part) => part.text))}.`;
    return { name: THEMES[theme as Theme], text, effect };
  });
}

/** `baseline` and the effects add up to `raw`. The largest effect comes first. */
export function explain(
  model: Model,
  essay: LearningEssay,
  features: Features,
  raw: number,
): Explanation {
  const { baseline } = model;
  if (!features.signs.words)
    return {
      baseline,
      reasons: [{ name: THEMES.length, text: 'It has no words.', effect: raw - baseline }],
    };
  const reading = readEssay(essay);
  const { channels, measures, order } = effectsOf(model, features);
  const reasons = [
    ...CHANNELS.map((channel, at) => channelReason(model, reading, channel, channels[at])),
    ...themeReasons(model, features, measures),
    {
      name: 'Order',
      text:
        order > 0
          ? 'Its opening, close and links stand where writers usually put them.'
          : 'Its paragraphs or sentences would read about as well, or better, in another order.',
      effect: order,
    },
  ];
  const cutOff = raw - baseline - sumBy(reasons, ({ effect }) => effect);
  reasons.push({ name: 'End of the scale', text: 'The scale goes no further.', effect: cutOff });
  return {
    baseline,
    reasons: reasons
      .filter(({ effect }) => Math.abs(effect) > 1e-6)
      .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect)),
  };
}
