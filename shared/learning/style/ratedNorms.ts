/** Reads the published norm files. They are recognised by their content, whatever their names. */
import { countBy, mean } from 'es-toolkit';
import { UserError } from '../../domain/errors';
import { isMissing, numberIn, quoted } from '../../formats/tables/cells';
import { columnOf, rowName, type Table, type TableOptions } from '../../formats/tables/table';
import {
  emotionOf,
  IMAGERY_MAX,
  SENTIMENTS,
  STRENGTHS,
  type NormKind,
  type Sentiment,
  type Strength,
} from './norms';

export interface RatedNorm {
  kind: NormKind;
  values: Record<string, number>;
}

const WORD_COLUMNS = ['word', 'words'];
/** Glasgow's own AOA column is a 1 to 7 band, not years, so it is not read as ages. */
const RATINGS = [
  {
    kind: 'imagery',
    columns: ['imag', 'imagm'],
    what: 'an imageability from 1 to 7',
    range: [1, 7],
    value: (rating: number) => Math.round(((rating - 1) / 6) * IMAGERY_MAX * 10) / 10,
  },
  {
    kind: 'age',
    columns: ['ratingmean', 'aoakup'],
    what: 'an age from 1 to 30 years',
    range: [1, 30],
    // The workbook holds more decimals than the CSV made from it.
    value: (rating: number) => Math.round(rating * 100 + 1e-6) / 100,
  },
] as const;

export const NORM_TABLE: TableOptions = {
  knows: (key) => [...WORD_COLUMNS, ...RATINGS.flatMap(({ columns }) => columns)].includes(key),
};

function addTo<T>(lists: Map<string, T[]>, word: string, item: T): void {
  const key = word.trim().toLowerCase();
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

function collect<T>(lists: Map<string, T[]>, value: (list: T[]) => number) {
  return Object.fromEntries([...lists].map(([word, list]) => [word, value(list)]));
}

export function normFromTable(table: Table): RatedNorm {
  const wordColumn = columnOf(table, WORD_COLUMNS);
  const rating = RATINGS.find(({ columns }) => columnOf(table, columns) >= 0);
  if (wordColumn < 0 || !rating)
    throw new UserError(
      `${table.name} is not a file of word norms that Halfpoint knows. Choose the Glasgow Norms ` +
        '(with the columns Words and IMAG), Kuperman’s ages of acquisition (Word and Rating.Mean) ' +
        'or the MPQA subjectivity lexicon (.tff).',
    );
  const column = columnOf(table, rating.columns);
  const [words, senses] = [new Map<string, number[]>(), new Map<string, number[]>()];
  for (const row of table.rows) {
    const [word, sense] = row.cells[wordColumn].split('(');
    const cell = row.cells[column];
    // Glasgow's second header row has no word.
    if (!word.trim() || isMissing(cell)) continue;
    const value = numberIn(cell);
    if (value === undefined || value < rating.range[0] || value > rating.range[1])
      throw new UserError(
        `${rowName(table, row)}: ${quoted(cell)} is not ${rating.what}. ` +
          'Correct it, or use the file as it was published.',
      );
    addTo(sense ? senses : words, word, value);
  }
  if (words.size + senses.size === 0) throw new UserError(`${table.name} rates no words.`);
  // A word that is rated only by its senses, as in “bank (money)”, gets their mean.
  const values = collect(new Map([...senses, ...words]), (list) => rating.value(mean(list)));
  return { kind: rating.kind, values };
}

export const isMpqa = (text: string): boolean => /\bword1=.*\bpriorpolarity=/i.test(text);

/** One line of the published file says `weakneg`. */
const POLARITIES = /(?<![a-z])priorpolarity=(?:weak|strong)?(pos|neg|neu|both)/;

type Clue = { sentiment: Sentiment; strength: Strength };

/** A word has a line for each part of speech. They vote, and a tie between the poles is `both`. */
function emotionOfClues(clues: Clue[]): number {
  const votes = countBy(clues, (clue) => clue.sentiment);
  const most = Math.max(...Object.values(votes));
  const [first, second] = SENTIMENTS.filter((sentiment) => votes[sentiment] === most);
  const strong = clues.filter((clue) => clue.strength === 'strong').length;
  return emotionOf(
    second === 'negative' ? 'both' : first,
    strong * 2 >= clues.length ? 'strong' : 'weak',
  );
}

export function normFromMpqa(name: string, text: string): RatedNorm {
  const clues = new Map<string, Clue[]>();
  const lines = text.toLowerCase().split(/\r\n?|\n/);
  lines.forEach((line, index) => {
    if (!/\b(type|word1|priorpolarity)=/.test(line)) return;
    const word = /\bword1=([^\s"]+)/.exec(line)?.[1];
    const strength = STRENGTHS.find((each) => line.includes(`type=${each}subj`));
    const polarity = POLARITIES.exec(line)?.[1];
    const sentiment = SENTIMENTS.find((each) => polarity && each.startsWith(polarity));
    if (!word || !strength || !sentiment)
      throw new UserError(
        `${name}, line ${index + 1}: a clue needs a type (strongsubj or weaksubj), a word1 and a ` +
          'priorpolarity. Correct it, or use the file as it was published.',
      );
    addTo(clues, word, { sentiment, strength });
  });
  return { kind: 'emotion', values: collect(clues, emotionOfClues) };
}
