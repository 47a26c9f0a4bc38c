/** Made-up essays whose true labels follow their wording, in ways that the 2010 rules get wrong. */
import { seededRandom, shuffled } from '#shared/math/random';

const THINGS = 'gardens uniforms buses libraries phones clubs exams canteens trips bikes'.split(
  ' ',
);
const DAYS = 'Monday Tuesday Wednesday Thursday Friday'.split(' ');

/** With `own`, anecdotes are labelled `A` and their paragraphs `N`, which a project must add. */
export function taughtEssays(size: number, { seed = 1, own = false } = {}) {
  const random = seededRandom(seed);
  const any = (words: string[]) => words[Math.floor(random() * words.length)];
  const some = () => any(THINGS);
  return Array.from({ length: size }, (_, index) => {
    const story = own ? 'A' : 'S';
    const middle = [
      [
        'B',
        ['M', `One reason is that ${some()} help.`],
        ['S', `A survey on ${any(DAYS)} found more ${some()}.`],
      ],
      [
        own ? 'N' : 'B',
        [story, `Once upon a ${any(DAYS)} we lost our ${some()}.`],
        [story, `We cried over the ${some()}.`],
      ],
      ['R', ['R', `Critics dislike ${some()}.`], ['O', `The answer is cheaper ${some()}.`]],
    ];
    const plan: any[] = [
      [
        'I',
        ['T', `Picture town ${seed}-${index} with ${some()}.`],
        ['H', `Schools need ${some()} now.`],
      ],
      ...shuffled(middle, random),
      ['C', ['C', `All told, ${some()} matter.`], ['C', `So ends the case for ${some()}.`]],
    ];
    let text = '';
    const [spans, paragraphSpans]: any[][] = [[], []];
    for (const [label, ...sentences] of plan) {
      const start = text.length;
      for (const [label, sentence] of sentences) {
        spans.push({ start: text.length, end: text.length + sentence.length, label });
        text += `${sentence} `;
      }
      paragraphSpans.push({ start, end: text.length - 1, label });
      text = `${text.trimEnd()}\n\n`;
    }
    return { id: `t${seed}-${index}`, text: text.trimEnd(), spans, paragraphSpans };
  });
}

export const unlabelled = ({ id, text }: { id: string; text: string }) => ({ id, text });

export const lettersOf = (spans: { label: string }[]) => spans.map(({ label }) => label).join('');

/** Spans as the labels of a reader's work. */
export const asWork = (spans: any[]) =>
  Object.fromEntries(spans.map(({ start, end, label }) => [`${start}-${end}`, label]));
