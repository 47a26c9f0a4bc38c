import { DEFAULT_RULES, strongest, type Explanation, type Rules, type Vote } from './rules';

export function voters(labels: string, { from, amongFirst, amongLast }: Vote): number {
  const end = Math.min(amongFirst ?? Infinity, labels.length);
  let found = 0;
  for (let i = Math.max(0, labels.length - (amongLast ?? Infinity)); i < end; i++)
    if (labels[i] === from) found++;
  return found;
}

function describe({ name, amongFirst, amongLast }: Vote, found: number): string {
  const where = amongFirst ? ' near its start' : amongLast ? ' near its end' : '';
  return found === 1 ? `its ${name} sentence${where}` : `its ${found} ${name} sentences${where}`;
}

/** Each paragraph's label, from its place and its sentences' labels (one string a paragraph). */
export function voteParagraphs(
  sentenceLabels: readonly string[],
  rules: Pick<Rules, 'paragraphs'> = DEFAULT_RULES,
): Explanation[] {
  const { order, votes, first, middle, last } = rules.paragraphs;
  return sentenceLabels.map((labels, index) => {
    const evidence = [...order].map((label) => ({ label, points: 0, clues: [] as string[] }));
    const give = (to: string, points: number, clue: string) => {
      for (const candidate of evidence) {
        if (!to.includes(candidate.label)) continue;
        candidate.points += points;
        candidate.clues.push(clue);
      }
    };
    const [isFirst, isLast] = [index === 0, index === sentenceLabels.length - 1];
    if (isFirst) give(first, 1, 'its place at the start of the essay');
    if (isLast) give(last, 1, 'its place at the end of the essay');
    if (!isFirst && !isLast) give(middle, 1, 'its place in the middle of the essay');
    for (const vote of votes) {
      const found = voters(labels, vote);
      const points = found * (vote.points ?? 1);
      if (points) give(vote.to, points, describe(vote, found));
    }
    return strongest(evidence);
  });
}
