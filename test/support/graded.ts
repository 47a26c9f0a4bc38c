/** Made-up essays whose quality can be learned: better ones are longer, linked and well spelt. */
import { seededRandom } from '#shared/math/random';

const list = (text: string) => text.split(', ');
const WHO = list(
  'students, teachers, parents, coaches, neighbours, children, volunteers, visitors',
);
const DO = list('enjoy, protect, visit, improve, share, water, study, clean, plan, discuss');
const WHAT = list(
  'garden, flowers, vegetables, seeds, soil, harvest, trees, greenhouse, fruit, herbs',
);
const WHEN = list(
  'every morning, after lunch, in spring, during lessons, at the weekend, with care',
);
const LINKS = list('For example, However, Therefore, In addition, As a result');
const TURNS = list('First, Second, Third');

export const GARDEN_PROMPT =
  'Should every school keep a garden with flowers and vegetables for students?';

/** `quality` runs from 0 to 1. */
export function gardenEssay(quality: number, seed: number): string {
  const random = seededRandom(seed);
  const any = (items: string[]) => items[Math.floor(random() * items.length)];
  const spelt = (word: string) => (random() < 0.35 * (1 - quality) ? `${word}hh` : word);
  const clause = () => `${any(WHO)} ${spelt(any(DO))} the ${spelt(any(WHAT))} ${any(WHEN)}`;
  const sentence = () => (random() < quality ? `${any(LINKS)}, ${clause()}.` : `Many ${clause()}.`);
  const body = (turn: string) => {
    const rest = Array.from({ length: 1 + Math.floor(3 * quality + random()) }, sentence);
    return [`${turn}, ${clause()}.`, ...rest, `That is why ${clause()}.`].join(' ');
  };
  return [
    `Have you ever seen a school garden? I believe that ${clause()}.`,
    ...TURNS.map(body),
    `In conclusion, ${clause()}. Let us all start a garden today.`,
  ].join('\n\n');
}

/** Records `g1`, `g2`… with the score from 1 to 4 that each deserves, give or take some noise. */
export function gradedEssays(size: number, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: size }, (_, at) => {
    const quality = random();
    const final = Math.min(Math.max(Math.round(2 + 6 * quality + 2 * (random() - 0.5)) / 2, 1), 4);
    const text = gardenEssay(quality, 100_000 * seed + at);
    return { id: `g${at + 1}`, text, scores: { organization: { final } } };
  });
}
