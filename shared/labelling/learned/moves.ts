/** Phrases that make the same move in an argument, so that what is learned of one holds for all. */
const PHRASES = {
  concluding: `in conclusion, to conclude, conclusion, to sum, in summary, to summarize, all in all,
    overall, in the end, in closing, in short, as you can see, ultimately, these reasons,
    these are, those are, that is why, that s why, thats why, this is why, thank you, i hope,
    sincerely, with that, therefore`,
  listing: `first, firstly, second, secondly, third, thirdly, lastly, last, finally, another,
    one reason, next, to begin, to start, furthermore, moreover, additionally, in addition, also`,
  contrasting: `but, however, yet, nevertheless, nonetheless, still, on the other hand,
    on the contrary, instead, in reality, not true, wrong, well`,
  conceding: `although, though, even though, while, despite, granted, admittedly, of course, yes,
    sure, i know, i understand, true`,
  attributing: `some people, some may, some might, some say, some would, some will, some could,
    others, other people, many people, may say, might say, may think, might think, may argue,
    might argue, could argue, would argue, argue, opponents, critics, you may, you might,
    people say, people think, people believe, may believe, may seem, might seem`,
  illustrating: `for example, for instance, example, such as, according to, article, text, author,
    states, says, said, paragraph, source, study, studies, research, percent, imagine, when i, i was`,
  explaining: `this shows, this means, this is, this would, this will, this can, which means, so,
    that way, as a result, thus, then`,
  opining: `i think, i believe, i agree, i disagree, i feel, my opinion, my view, i am against,
    in favor, in favour, i strongly, i do not, i don t, personally, i would`,
  urging: `should, shouldn, must, ought, need to, needs to`,
  reasoning: `because, reason, reasons, since, due to`,
  judging: `good idea, bad idea, great idea, beneficial, benefit, benefits, advantage, advantages,
    better, best, important, valuable`,
  pointing: `it, they, this, that, these, he, she, and, or, if, when`,
};

export const MOVES = Object.keys(PHRASES).length;

export const MOVE = Object.fromEntries(
  Object.keys(PHRASES).map((name, move) => [name, move]),
) as Record<keyof typeof PHRASES, number>;

const BY_FIRST_WORD = new Map<string, { words: string[]; move: number }[]>();
Object.values(PHRASES).forEach((list, move) => {
  for (const phrase of list.split(/,\s+/)) {
    const words = phrase.split(' ');
    BY_FIRST_WORD.set(words[0], [...(BY_FIRST_WORD.get(words[0]) ?? []), { words, move }]);
  }
});

export interface Move {
  move: number;
  /** Its first word's place in the sentence, and how many words it has. */
  at: number;
  length: number;
}

/** The first phrase of each move in a sentence, in order. */
export function movesIn(words: readonly string[]): Move[] {
  const found: Move[] = [];
  words.forEach((word, at) => {
    for (const { words: phrase, move } of BY_FIRST_WORD.get(word) ?? [])
      if (
        phrase.every((each, i) => words[at + i] === each) &&
        !found.some((other) => other.move === move)
      )
        found.push({ move, at, length: phrase.length });
  });
  return found;
}
