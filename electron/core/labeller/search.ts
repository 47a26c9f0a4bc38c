import { PAGE, type Found, type Hit, type Relabelling } from '#shared/api/search';
import { UserError } from '#shared/domain/errors';
import { essayTitle } from '#shared/domain/lookup';
import { activeLabels, schemeOf } from '#shared/domain/scheme';
import { count, excerpt } from '#shared/domain/words';
import { factsOf, matcherOf } from '#shared/search/match';
import type { Pattern, Target } from '#shared/search/pattern';
import { lastBatch, relabelled } from '#shared/search/relabel';
import { withholding } from '#shared/workflow/blindness';
import { sumBy, uniq } from 'es-toolkit';
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { PersonContext } from '../context';
import { recordSeen } from '../handlers/seeing';

const EXCERPT = 320;
const MAX_RELABELLED = 100_000;
/** It stops this often to let readers' saves through. */
const ESSAYS_AT_A_TIME = 250;

interface Search {
  pattern: Pattern;
  reveal: boolean;
}

interface Choice extends Search {
  except: string[];
}

const hitId = (essay: string, unit: number) => `${essay}/${unit}`;

/** Even whether an essay fits would tell of its labels, so withheld ones are not searched. */
async function matches({ project, person }: PersonContext, { pattern, reveal }: Search) {
  const unitsIn = matcherOf(project, pattern);
  const isWithheld = withholding(project.state, person, reveal);
  const withheld = { assigned: 0, queued: 0 };
  const found: { key: string; units: number[] }[] = [];
  for (const [at, key] of [...project.state.essays.keys()].entries()) {
    if (at % ESSAYS_AT_A_TIME === ESSAYS_AT_A_TIME - 1) await setImmediate();
    if (!project.state.essays.has(key)) continue;
    const why = isWithheld(key);
    const units = why ? [] : unitsIn(key);
    if (why) withheld[why]++;
    if (units.length) found.push({ key, units });
  }
  return { found, withheld };
}

function hitsIn({ project, state }: PersonContext, target: Target, key: string, units: number[]) {
  const essay = state.essays.get(key);
  if (!essay) return [];
  const { text, ranges, labels, suggested, gold } = factsOf(project, key, target);
  const shown = (unit: number) => {
    const [label, checked] = [labels()[unit], !!gold()[unit].label];
    return { label, checked, changed: checked && label !== suggested()[unit] };
  };
  return units
    .filter((index) => index < ranges.length)
    .map((index): Hit => ({
      id: hitId(key, index),
      essay: key,
      title: essayTitle(essay),
      index,
      text: excerpt(text.slice(...ranges[index]), EXCERPT),
      labels: target === 'essay' ? gold().map((_, unit) => shown(unit)) : [shown(index)],
      suggested: target !== 'essay' && shown(index).changed ? suggested()[index] : undefined,
    }));
}

export async function find(
  context: PersonContext,
  input: Search & { offset: number },
): Promise<Found> {
  const { found, withheld } = await matches(context, input);
  const hits: Hit[] = [];
  let total = 0;
  for (const { key, units } of found) {
    const [from, to] = [0, PAGE].map((by) => Math.max(0, input.offset + by - total));
    if (from < units.length && to)
      hits.push(...hitsIn(context, input.pattern.target, key, units.slice(from, to)));
    total += units.length;
  }
  await recordSeen(context, uniq(hits.map(({ essay }) => essay)));
  const essays = found.map(({ key }) => key);
  return { target: input.pattern.target, total, essays, hits, withheld };
}

async function chosen(context: PersonContext, input: Choice) {
  const { target: kind } = input.pattern;
  if (kind === 'essay') throw new UserError('Search for sentences or paragraphs to relabel them.');
  const except = new Set(input.except);
  const digest = createHash('sha256');
  const from = new Map<string, Relabelling['from'][number]>();
  const essays = (await matches(context, input)).found.flatMap(({ key, units: all }) => {
    const { ranges, labels, gold } = factsOf(context.project, key, kind);
    const units = all.filter((unit) => unit < ranges.length && !except.has(hitId(key, unit)));
    digest.update(key + units.map((unit) => [ranges[unit], labels()[unit], gold()[unit].given]));
    for (const unit of units) {
      const label = labels()[unit];
      if (!from.has(label)) from.set(label, { label, count: 0, checked: 0 });
      from.get(label)!.count++;
      if (gold()[unit].label ?? gold()[unit].given) from.get(label)!.checked++;
    }
    return units.length ? { key, units } : [];
  });
  return { kind, essays, from: [...from.values()], digest: digest.digest('base64url') };
}

export async function preview(context: PersonContext, input: Choice): Promise<Relabelling> {
  const { essays, from, digest } = await chosen(context, input);
  return { from: from.sort((a, b) => b.count - a.count), essays: essays.length, digest };
}

export const relabel = (
  context: PersonContext,
  input: Choice & { label: string; digest: string },
) =>
  context.commit(async (state) => {
    const { kind, essays, digest } = await chosen(context, input);
    const { label } = input;
    if (digest !== input.digest)
      throw new UserError(
        'The results have changed since the preview. Look at them again.',
        'conflict',
      );
    if (!activeLabels(schemeOf(state, kind)).some(({ id }) => id === label))
      throw new UserError(`That is not one of the ${kind} labels.`);
    if (sumBy(essays, ({ units }) => units.length) > MAX_RELABELLED)
      throw new UserError(
        `At most ${count(MAX_RELABELLED, kind)} can be relabelled at once. Narrow the search.`,
      );
    const time = Math.max(Date.now(), (lastBatch(state, context.person)?.time ?? 0) + 1);
    const batch = { time, kind, label, by: context.person };
    return essays.map(({ key, units }) => relabelled(state, key, units, batch));
  });
