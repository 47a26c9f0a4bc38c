/** "1,003". */
export const grouped = (n: number): string => n.toLocaleString('en-US');

/** "1 essay", "1,003 essays". */
export function count(n: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(n)} ${n === 1 ? singular : plural}`;
}

/** Made on first use: loading the locale data would add 25 ms to every command and thread. */
let conjunction: Intl.ListFormat | undefined;

/** "A, B and C". */
export const listOf = (items: Iterable<string>): string =>
  (conjunction ??= new Intl.ListFormat('en-GB', { type: 'conjunction' })).format(items);

let collator: Intl.Collator | undefined;

/** Sorts "Grader 2" before "Grader 10". */
export const byName = (a: string, b: string): number =>
  (collator ??= new Intl.Collator('en', { numeric: true })).compare(a, b);

/** Fixed decimals with a real minus sign, and never "−0.00". */
export function decimal(value: number, digits = 2): string {
  const size = Math.abs(value).toFixed(digits);
  return value < 0 && Number(size) !== 0 ? `−${size}` : size;
}

/** "+0.12", "−0.30", "0.00". */
export const signed = (value: number, digits = 2): string =>
  (Number(value.toFixed(digits)) > 0 ? '+' : '') + decimal(value, digits);

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Names of people, traits and columns are the same whatever their case, outer spaces or last full stop. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, '');

/** The start of a text on one line, cut between words. */
export function excerpt(text: string, most: number): string {
  const line = text.replace(/\s+/g, ' ');
  return line.length > most ? `${line.slice(0, most).replace(/ \S*$/, '')}…` : line;
}
