import { dictionary } from 'cmu-pronouncing-dictionary';

const ORDER = 4;
const pronunciations = new Map(Object.entries(dictionary).filter(([word]) => !word.includes('(')));

/** Each phoneme, without its stress, after the three before it. `#` marks the word's edges. */
function steps(pronunciation: string): { context: string; gram: string }[] {
  const phonemes = [...'#'.repeat(ORDER - 1), ...pronunciation.match(/[A-Z]+/g)!, '#'];
  return phonemes.slice(ORDER - 1).map((_, at) => ({
    context: phonemes.slice(at, at + ORDER - 1).join(' '),
    gram: phonemes.slice(at, at + ORDER).join(' '),
  }));
}

const counts = new Map<string, number>();
for (const pronunciation of pronunciations.values())
  for (const { context, gram } of steps(pronunciation))
    for (const key of [context, gram]) counts.set(key, (counts.get(key) ?? 0) + 1);

/** −log₂ of the word's probability. It needs no smoothing: every word asked about was counted. */
export function phonemeBits(word: string): number | undefined {
  const pronunciation = pronunciations.get(word);
  if (!pronunciation) return undefined;
  return steps(pronunciation).reduce(
    (bits, { context, gram }) => bits + Math.log2(counts.get(context)! / counts.get(gram)!),
    0,
  );
}
