/** A data set to publish: every judgment and how it was made, with nobody's name. */
import { countBy, mapValues, pick, sum, uniq } from 'es-toolkit';
import type { LabelResult } from '../agreement/labels';
import { INTERVAL_METHODS, labelMethods, scoreMethods } from '../agreement/methods';
import type { TraitAgreement } from '../agreement/trait';
import { UNIT_KINDS } from '../domain/layout';
import { maskedText } from '../domain/masking';
import { describeRule } from '../domain/resolution';
import type { Guideline } from '../domain/rows';
import { describeScale, formatScore } from '../domain/scale';
import { activeLabels } from '../domain/scheme';
import { capitalised, count } from '../domain/words';
import { FINAL, type EssayRecord } from '../formats/record';
import { jsonLine } from '../formats/write';
import { FOLDS, lotOf } from '../learning/evaluation/splits';
import { DEFAULT_SEED } from '../math/random';
import { findNames } from '../text/names';
import { segment } from '../text/segment';
import type { Bundle, Corpus } from './bundle';

export interface ReleaseFacts {
  /** One for each record. */
  fingerprints: string[];
  guidelines: Guideline[];
  scores: TraitAgreement[];
  labels: LabelResult[];
}

/** R1, R2… in the order in which they are first met. */
function pseudonyms(prefix: string): (name: string) => string {
  const given = new Map<string, string>();
  return (name) => given.get(name) ?? given.set(name, `${prefix}${given.size + 1}`).get(name)!;
}

/** Only what is listed here is released, so that a field added to records later cannot leak. */
function released({ records }: Corpus, fingerprints: readonly string[]): EssayRecord[] {
  const [reader, student] = [pseudonyms('R'), pseudonyms('S')];
  const folds = uniq(records.flatMap(({ fold }) => fold ?? [])).sort((a, b) => a - b);
  const choices = folds.length > 1 ? folds : [...Array(FOLDS).keys()];
  // The order of an import often follows the class list.
  const shuffled = records
    .map((record, i) => ({ record, fingerprint: fingerprints[i] }))
    .filter(({ record }) => !record.use)
    .sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1));
  return shuffled.map(({ record, fingerprint }, i) => {
    const reads = Object.entries(record.reads ?? {}).filter(
      ([, { draft, kind }]) => !draft && !kind,
    );
    const byPseudonym = <T>(entries: [string, T][]) =>
      Object.fromEntries(
        entries.map(([name, value]) => [name === FINAL ? name : reader(name), value]),
      );
    const counts = ([name]: [string, number]) =>
      name === FINAL || reads.some(([own]) => own === name);
    // A project may show its readers the names; a release never does.
    const masked = record.masked ?? findNames(record.text, segment(record.text), record);
    return {
      id: `E${String(i + 1).padStart(5, '0')}`,
      text: maskedText({ masked }, record.text),
      ...pick(record, ['prompt', 'set', 'layout', 'spans', 'paragraphSpans']),
      fold: record.fold ?? choices[Math.floor(lotOf(fingerprint, DEFAULT_SEED) * choices.length)],
      student: record.student && student(record.student),
      scores: mapValues(record.scores ?? {}, (given) =>
        byPseudonym(Object.entries(given).filter(counts)),
      ),
      traits: mapValues(record.traits ?? {}, (trait) =>
        pick(trait, ['scale', 'finalScale', 'byRule', 'code']),
      ),
      reads: byPseudonym(
        reads.map(([name, read]) => [
          name,
          pick(read, [
            'spans',
            'paragraphSpans',
            'code',
            'labeller',
            'guideline',
            'notBlind',
            'sawAdvice',
          ]),
        ]),
      ),
    };
  });
}

/** Users' words stay words when the Markdown is shown. */
const plain = (text: string): string => text.replace(/[\\`*_[\]<>|]/g, '\\$&');
const inline = (text: string): string => plain(text).replace(/\s+/g, ' ');

function guidelinesPage({ traits, schemes }: Corpus, guidelines: readonly Guideline[]): string {
  const sections = [
    '# Guidelines',
    ...traits.flatMap(({ name, scale, rubric, resolution }) => [
      `## ${inline(capitalised(name))}, from ${describeScale(scale)}`,
      rubric.map(({ score, text }) => `- **${formatScore(score)}** ${inline(text)}`).join('\n'),
      `Where nobody decided the gold score: ${describeRule(resolution)}`,
    ]),
    ...UNIT_KINDS.flatMap((kind) => [
      `## ${capitalised(kind)} labels`,
      activeLabels(schemes[kind])
        .map(
          ({ letter, name, definition }) =>
            `- **${inline(letter)}** ${inline(name)}. ${inline(definition)}`,
        )
        .join('\n'),
    ]),
    ...[...guidelines]
      .reverse()
      .flatMap(({ version, text }) => [
        `## Instructions to readers, version ${version}`,
        plain(text),
      ]),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function dataCard(
  corpus: Corpus,
  records: readonly EssayRecord[],
  { scores, labels }: ReleaseFacts,
): string {
  const readers = uniq(records.flatMap(({ reads }) => Object.keys(reads!))).length;
  const spans = (field: 'spans' | 'paragraphSpans') =>
    sum(records.map((record) => record[field]?.length ?? 0));
  const traitRows = corpus.traits.map(({ name }) => {
    const gold = records
      .flatMap((record) => record.scores![name]?.[FINAL] ?? [])
      .sort((a, b) => a - b);
    const times = countBy(gold, formatScore);
    const spread = uniq(gold.map(formatScore)).map((score) => `${score} (${times[score]})`);
    return `| ${inline(name)} | ${gold.length} | ${records.length - gold.length} | ${spread.join(', ')} |`;
  });
  const agreement = [
    ...scores.flatMap(({ trait, parts }) => parts.map((part) => scoreMethods(inline(trait), part))),
    ...labels.map(labelMethods),
  ].filter(Boolean);
  return `# ${inline(corpus.name)}

${count(records.length, 'essay')} on ${count(uniq(records.flatMap(({ prompt }) => prompt ?? [])).length, 'known prompt')}, judged by ${count(readers, 'reader')}, with gold labels on ${count(spans('spans'), 'sentence')} and ${count(spans('paragraphSpans'), 'paragraph')}. ${corpus.notice ?? ''}

| Trait | With a gold score | Without | Gold scores (essays) |
| --- | --- | --- | --- |
${traitRows.join('\n')}

## Files

- \`essays.jsonl\`: an essay a line. Load it with \`pandas.read_json("essays.jsonl", lines=True)\`, or import it into Halfpoint.
- \`guidelines.md\`: the rubric, the labels and every version of the instructions.
- \`agreement.json\`: each statistic with its 95% interval.

| Field | Holds |
| --- | --- |
| \`scores\` | By trait: each reader's score, and the gold score as \`final\`. |
| \`traits\` | By trait: its scale, a \`code\` if the essay could not be scored, and \`byRule\` if the gold score follows from the readers' scores alone. |
| \`spans\`, \`paragraphSpans\` | Gold labels. A label that was only suggested is not among them. |
| \`reads\` | By reader: their labels, each with the suggestion that they saw, and \`notBlind\` if they had seen other judgments. |
| \`layout\` | Paragraphs, as lists of sentences. |
| \`fold\` | The fold that the essay came with; otherwise one drawn from its text. |

Offsets count UTF-16 units, with ends exclusive. Python counts an emoji as one, so slice \`text.encode("utf-16-le")\` at twice the offset.

## Agreement before adjudication

${agreement.length ? [...agreement, INTERVAL_METHODS].join('\n\n') : 'No essay was judged by two readers, so agreement is unknown.'}

## People

Readers are R1, R2 and so on, and students S1, S2. Ids, file names, other columns, notes, reasons and times are left out, and so are practice, check and anchor essays. Names found in the texts are replaced by •. That search is automatic, and an essay can identify its writer in other ways.

## For the publisher to state

Who wrote the essays and when, what they consented to, who the readers were and how they were trained, whether the texts were checked for personal details, and the licence.
`;
}

export function releaseBundle(corpus: Corpus, facts: ReleaseFacts): Bundle {
  const records = released(corpus, facts.fingerprints);
  const figures = ({
    essays,
    statistics,
  }: LabelResult['overall'] | TraitAgreement['parts'][0]['overall']) => ({
    essays: essays.length,
    statistics,
  });
  const agreement = {
    scores: facts.scores.flatMap(({ trait, parts }) =>
      parts.map(({ scale, sets, overall }) => ({ trait, scale, sets, ...figures(overall) })),
    ),
    labels: facts.labels.map(({ kind, overall }) => ({ kind, ...figures(overall) })),
  };
  return [
    ['README.md', dataCard(corpus, records, facts)],
    ['essays.jsonl', records.map(jsonLine).join('')],
    ['guidelines.md', guidelinesPage(corpus, facts.guidelines)],
    ['agreement.json', `${JSON.stringify(agreement, null, 2)}\n`],
  ];
}
