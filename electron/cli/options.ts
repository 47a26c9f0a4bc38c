import { parseScale } from '#shared/domain/scale';
import { InvalidArgumentError, Option } from 'commander';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

/** `0.2`, `0,2` or `20%`. */
export function share(text: string): number {
  const value = Number(text.replace(',', '.').replace(/%$/, '')) / (text.endsWith('%') ? 100 : 1);
  if (!(value >= 0 && value <= 1))
    throw new InvalidArgumentError('Give a share such as 0.2 or 20%.');
  return value;
}

export const list = (text: string): string[] =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);

export const jsonOption = () => new Option('--json', 'print JSON');

export const seedOption = () =>
  new Option('--seed <n>', 'seed of all random choices').argParser(wholeNumber);

export const scaleOption = (description: string) =>
  new Option('--scale <min:max:step>', description).argParser(parseScale);
