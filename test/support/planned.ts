/** Made-up essays whose scores follow their true outlines, in wording that misleads the rules. */
import { seededRandom, shuffled } from '#shared/math/random';

const OPENINGS = {
  H: ['My position on', 'Here is where I stand on', 'The case I make concerns'],
  M: ['One point about', 'A further point about', 'Next comes the matter of'],
  S: ['A survey measured', 'Figures from last year show', 'Researchers counted'],
  R: ['Critics object to', 'Opponents complain about', 'Doubters reject'],
  C: ['All told we need', 'In the end it comes down to', 'To close I return to'],
};
const PARAGRAPHS = { I: 'HH', B: 'MSS', R: 'RS', C: 'CC' };
const WORDS =
  'buses parks lunch homework music sport libraries phones gardens clubs exams trips uniforms holidays teachers money'.split(
    ' ',
  );

/** Records to import, with gold spans. Half a point of each score is noise. */
export function plannedEssays(size: number, seed = 1) {
  const random = seededRandom(seed);
  const pick = <T>(from: ArrayLike<T>) => from[Math.floor(random() * from.length)];
  return Array.from({ length: size }, (_, at) => {
    // The length says nothing about the score.
    const outline = [pick('IIB'), ...shuffled(['B', pick('BR')], random), pick('CCB')];
    const [spans, paragraphSpans]: { start: number; end: number; label: string }[][] = [[], []];
    let text = '';
    for (const kind of outline) {
      const from = text.length;
      for (const label of PARAGRAPHS[kind as 'I'].padEnd(3, 'S')) {
        const words = shuffled(WORDS, random);
        const start = text.length;
        text += `${pick(OPENINGS[label as 'H'])} ${words[0]} and ${words[1]} near ${words[2]}. `;
        spans.push({ start, end: text.length - 1, label });
      }
      paragraphSpans.push({ start: from, end: text.length - 1, label: kind });
      text = `${text.trimEnd()}\n\n`;
    }
    const merits = +(outline[0] === 'I') + +(outline[3] === 'C') + 0.5 * +outline.includes('R');
    const final = 1 + merits + (random() < 0.5 ? 0.5 : 0);
    return {
      id: `e${at + 1}`,
      text: text.trimEnd(),
      spans,
      paragraphSpans,
      scores: { organization: { final } as Record<string, number> },
    };
  });
}

/** Moves some scores two points, to the other side of the scale. Answers the true scores by id. */
export function spoil(records: ReturnType<typeof plannedEssays>, howMany: number) {
  return new Map(
    records.slice(0, howMany).map(({ id, scores: { organization } }) => {
      const sound = organization.final;
      organization.final += sound > 2.5 ? -2 : sound < 2.5 ? 2 : 1.5;
      return [id, sound];
    }),
  );
}
