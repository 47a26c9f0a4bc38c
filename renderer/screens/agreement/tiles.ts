import type { Figures, Statistic } from '#shared/agreement/figures';
import {
  formatInterval,
  formatValue,
  METRICS,
  readingOf,
  strengthIn,
} from '#shared/agreement/metrics';

const SHORT_NAMES: Partial<Record<Statistic, string>> = {
  exact: 'Same score',
  withinHalf: 'Within ½ point',
  withinOne: 'Within 1 point',
  qwk: 'Weighted kappa',
};

export const tilesOf = <Name extends Statistic>({ statistics }: Figures<Name>, names: Name[]) =>
  names.map((name) => {
    const estimate = statistics[name];
    const lines = [formatInterval(name, estimate), strengthIn(name, estimate)];
    return {
      name: SHORT_NAMES[name] ?? METRICS[name].name,
      value: formatValue(name, estimate.value),
      reading: estimate.value === null ? 'undefined' : lines.filter(Boolean).join('\n'),
      hint: `${METRICS[name].name}. ${readingOf(name, estimate)}`,
    };
  });
