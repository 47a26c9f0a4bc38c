/** Puts values into a worksheet's XML, so that the rest of a workbook stays just as it was. */
import { escape } from 'es-toolkit';
import type { Filling } from './gradebook';

const lettersOf = (column: number): string =>
  (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : '') +
  String.fromCharCode(65 + (column % 26));

const ROW = /(<(\w+:|)row\b[^>]*?\br="(\d+)"[^>]*?(?<!\/)>)(.*?)(?=<\/\2row>)/gs;
const CELL = /<(?:\w+:)?c\b[^>]*?\br="([A-Z]+)\d+"[^>]*?(?:\/>|>.*?<\/(?:\w+:)?c>)/gs;

/** Nothing, if the sheet does not number its rows as spreadsheets do. */
export function withCells(xml: string, { column, cells }: Filling): string | undefined {
  const letters = lettersOf(column);
  let written = 0;
  const result = xml.replace(
    ROW,
    (row, opening: string, ns: string, number: string, content: string) => {
      const value = cells.get(Number(number));
      if (value === undefined) return row;
      written++;
      const next = [...content.matchAll(CELL)].find(
        ([, own]) => own.padStart(3) >= letters.padStart(3),
      );
      const old = next?.[1] === letters ? next[0] : '';
      const start = `<${ns}c r="${letters}${number}"${/^[^>]*?( s="\d+")/.exec(old)?.[1] ?? ''}`;
      const cell =
        typeof value === 'number'
          ? `${start}><${ns}v>${value}</${ns}v></${ns}c>`
          : `${start} t="inlineStr"><${ns}is><${ns}t>${escape(value)}</${ns}t></${ns}is></${ns}c>`;
      const at = next?.index ?? content.length;
      return (
        opening.replace(/ spans="[^"]*"/, '') +
        content.slice(0, at) +
        cell +
        content.slice(at + old.length)
      );
    },
  );
  // The stated extent may now be too narrow; spreadsheets work it out when there is none.
  return written === cells.size ? result.replace(/<(\w+:)?dimension [^>]*\/>/, '') : undefined;
}
