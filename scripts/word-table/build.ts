/**
 * Remakes resources/words/table.json, whose rows shared/learning/style/wordTable.ts describes:
 * `npm ci && npm run build` in this folder.
 */
import { writeFileSync } from 'node:fs';
import { BEAUTIFUL_FROM } from '../../shared/learning/style/letters';
import { phonemeBits } from './phonemes';
import { age, emotionCode, imagery } from './stand-ins';
import { commonWords, FUNCTION_WORDS, lemmaOf, properWords } from './vocabulary';
import { commonSenses, weightOf } from './wordnet';

const whole = (value: number | undefined) => (value === undefined ? '' : Math.round(value));

/** Whether at least a third of its uses are as a noun. */
function isNoun(word: string, lemma: string): boolean {
  if (FUNCTION_WORDS.has(word) || (word !== lemma && /(ed|ing)$/.test(word))) return false;
  const senses = commonSenses(lemma);
  return weightOf(senses.filter((sense) => sense.isNoun)) * 3 > weightOf(senses);
}

const common = new Set(commonWords);

function row(word: string): string {
  const name = properWords.get(word) ?? '';
  if (!common.has(word)) return `${word},c${name}`;
  const lemma = lemmaOf(word);
  // An inflected form takes its norms from its dictionary form's row, if that has one.
  const inherits = lemma !== word && common.has(lemma) && lemmaOf(lemma) === lemma;
  const emotion = emotionCode(word);
  const fields = [
    word,
    (isNoun(word, lemma) ? 'n' : '') + name,
    whole(word.length >= BEAUTIFUL_FROM ? phonemeBits(word) : undefined),
    inherits ? lemma : '',
    inherits && emotion === emotionCode(lemma) ? '' : emotion,
    inherits ? '' : whole(age(word) * 10),
    inherits ? '' : whole(imagery.get(word)),
  ];
  return fields.join(',').replace(/,+$/, '');
}

const rows = [...new Set([...common, ...properWords.keys()])].sort().map(row);
writeFileSync(
  new URL('../../resources/words/table.json', import.meta.url),
  `[\n${rows.map((text) => JSON.stringify(text)).join(',\n')}\n]\n`,
);
console.log(`${rows.length} words`);
