import { groupBy } from 'es-toolkit';
import { UserError } from '../../domain/errors';
import { flatLabel, type AnnotatedEssay, type LabelName, type NamedSpan } from './annotated';
import { located, toCodePoints } from './offsets';

const TEXT_BOUND = /^T\S*\t(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\t(.*))?$/s;
/** Relations, events, attributes, normalisations, equivalences and notes. */
const OTHER = /^[REAMN*#]\S*\t/;

/** The spans of a `.ann` file, given the text beside it. */
function readBrat(name: string, standoff: string, text: string): NamedSpan[] {
  const lines = standoff.split(/\r\n|[\r\n]/).flatMap((line, index) => {
    if (!line.trim() || OTHER.test(line)) return [];
    const [, label, offsets, quote] = TEXT_BOUND.exec(line.trimEnd()) ?? [];
    if (!label)
      throw new UserError(
        `${name}, line ${index + 1} is not a brat annotation. It should be an id, a tab, a label with its offsets, a tab and the text.`,
      );
    const fragments = offsets.split(';').map((pair) => pair.split(' ').map(Number));
    return { label, fragments, quote, index };
  });
  const pieces = lines.flatMap(({ label, fragments, quote, index }) => {
    // The quote is that of each fragment in turn, with a space between them.
    const rest = quote === undefined ? undefined : [...quote];
    return fragments.map(([start, end], i) => {
      const length = i === fragments.length - 1 ? Infinity : end - start + 1;
      return { label, start, end, quote: rest?.splice(0, length).join(''), index };
    });
  });
  // brat breaks a span at each line end. Fragments with more than that between them stay apart.
  const byLine = groupBy(located(name, text, pieces, 'codePoints'), ({ index }) => index);
  return Object.values(byLine).flatMap((fragments) => {
    const spans: NamedSpan[] = [];
    for (const { start, end, label } of fragments) {
      const last = spans.at(-1);
      if (last && last.end <= start && !text.slice(last.end, start).trim()) last.end = end;
      else spans.push({ start, end, label });
    }
    return spans;
  });
}

export function bratEssay(path: string, standoff: string, text: string): AnnotatedEssay {
  const at = path.lastIndexOf('/');
  const annotations = [{ spans: readBrat(path, standoff, text) }];
  return {
    source: path,
    id: path.slice(at + 1, -'.ann'.length),
    text,
    holder: path.slice(0, Math.max(at, 0)),
    annotations,
  };
}

/** brat allows only these characters in a label. */
const typeName = (span: LabelName): string => flatLabel(span).replace(/[^\p{L}\p{N}_-]+/gu, '_');

export function writeBrat(text: string, spans: readonly NamedSpan[]): string {
  const point = toCodePoints(text);
  const lines = spans.map((span, i) => {
    const fragments = [...text.slice(span.start, span.end).matchAll(/\S(?:.*\S)?/gu)];
    const offsets = fragments.map(({ 0: piece, index }) =>
      [index, index + piece.length].map((at) => point(span.start + at)).join(' '),
    );
    return `T${i + 1}\t${typeName(span)} ${offsets.join(';')}\t${fragments.map(([piece]) => piece).join(' ')}\n`;
  });
  return lines.join('');
}

/** `annotation.conf`. Sentences lie inside paragraphs, which brat must be told to allow. */
export const bratConfig = (labels: readonly LabelName[]): string =>
  `[entities]\n${labels.map(typeName).join('\n')}\n\n[relations]\n` +
  '<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>\n\n[events]\n\n[attributes]\n';
