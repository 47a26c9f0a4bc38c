/** A model-written essay for the tests of splitting and of file formats. */
export const PARAGRAPHS = [
  'Every school has a patch of ground that nobody uses. I think that it should become a garden, because growing food teaches what no worksheet can. The cost is small and the harvest is real.',
  'Firstly, a garden makes science visible. For example, my class measured bean shoots every morning for a month, and we argued about why the shaded row fell behind. Nobody had to be told to pay attention.',
  'However, some parents worry about the time that it takes. They say that the timetable is already full and that weeds do not stop for exams. A rota of two classes a week would solve this.',
  'In conclusion, a garden is a classroom that feeds its pupils. It asks for little more than seeds, water and patience. Our school should dig one this spring.',
];

export function wrap(text: string, width: number): string {
  const [indent] = /^ */.exec(text)!;
  const lines = [];
  for (const word of text.trim().split(/\s+/))
    if (lines.length && lines.at(-1).length + 1 + word.length <= width)
      lines.push(`${lines.pop()} ${word}`);
    else lines.push(lines.length ? word : indent + word);
  return lines.join('\n');
}

export const ESSAY = PARAGRAPHS.join('\n\n');
