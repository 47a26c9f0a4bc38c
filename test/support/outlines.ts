import { seededRandom } from '#shared/math/random';

export const SCALE = { min: 1, max: 4, step: 0.5 };

/** An essay that has these labels. Its text is one made-up word a sentence. */
export function labelled(outline: string, sentences = [...outline].map(() => 'E'), word = 'Word') {
  let text = '';
  const layout = sentences.map((labels) => {
    const ranges = [...labels].map(() => [text.length, (text += `${word}. `).length - 1] as const);
    text += '\n\n';
    return ranges;
  });
  return { text, layout, labels: { outline, sentences } };
}

/** Made-up essays that score higher for opening with I, closing with C and giving support. */
export function plantedEssays(count: number, seed = 1) {
  const random = seededRandom(seed);
  const draw = (from: string, length: number) =>
    Array.from({ length }, () => from[Math.floor(random() * from.length)]).join('');
  return Array.from({ length: count }, (_, at) => {
    const outline = draw('IIB', 1) + draw('BBR', 1 + Math.floor(random() * 4)) + draw('CCB', 1);
    const supports = random() < 0.5;
    const sentences = [...outline].map(() => draw(supports ? 'MESS' : 'MEET', 2 + random() * 4));
    const merits = [outline[0] === 'I', outline.endsWith('C')].filter(Boolean).length;
    const gold = 1 + merits + (supports ? 0.5 : 0) + (random() < 0.5 ? 0.5 : 0);
    const key = `${seed}-${at}`;
    return {
      ...labelled(outline, sentences, `Zq${at}x`),
      key,
      fingerprint: key,
      gold,
      ratings: [],
    };
  });
}
