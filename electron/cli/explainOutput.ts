import type { ScoredRecord } from '#shared/api/duties';
import { formatScore } from '#shared/domain/scale';
import { decimal, signed } from '#shared/domain/words';
import { mainReasons, MODEL_FLAGS, type ModelFlag } from '#shared/learning/combined/wording';
import { print } from './output';

export function printExplained(records: readonly ScoredRecord[]): void {
  for (const {
    id,
    score,
    raw,
    low,
    high,
    flags,
    baseline = raw,
    reasons = [],
    similar,
  } of records) {
    const line = (value: string, text: string) => `  ${value.padStart(6)}  ${text}`;
    const alike = similar?.map((essay) => `${essay.id} (${formatScore(essay.gold)})`).join(', ');
    const lines = [
      `${id}: the model gives ${formatScore(score)}. A person would probably give ${decimal(low, 1)} to ${decimal(high, 1)}.`,
      ...flags.map((flag) => `  Do not rely on this score. ${MODEL_FLAGS[flag as ModelFlag]}`),
      line(decimal(baseline), 'A typical essay'),
      ...mainReasons(reasons).map(({ name, text, effect }) =>
        line(signed(effect), `${name}. ${text}`),
      ),
      line(decimal(raw), 'Raw score'),
      ...(alike ? [`  Most similar, with their gold scores: ${alike}`] : []),
    ];
    print(`${lines.join('\n')}\n`);
  }
}
