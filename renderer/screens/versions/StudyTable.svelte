<script lang="ts">
  import type { StudyView } from '#shared/api/versions';
  import { count } from '#shared/domain/words';
  import { MEASURES, type Figures } from '#shared/learning/evaluation/figures';
  import { figure, intervalText } from '#shared/learning/evaluation/report';
  import { directionOf, gapOf, readingOf, ROW_NAMES } from '#shared/versions/words';
  import { dateAndTime } from '../../client/dates';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import SaveButton from '../../components/SaveButton.svelte';
  import MeasureHeading from '../models/run/MeasureHeading.svelte';

  let { study }: { study: StudyView } = $props();
  const { key, kind, rows } = $derived(study);
</script>

{#snippet heading(name: string, { n }: Figures)}
  <th scope="row">
    {name}
    <small>{count(n, 'essay')}</small>
  </th>
{/snippet}

<section class="card stack" aria-label="{study.title}, {study.system}, {dateAndTime(study.time)}">
  <div class="row">
    <h2>{study.title}</h2>
    <span class="soft">{study.system}, {dateAndTime(study.time)}</span>
    <span class="push"><SaveButton make={() => call('studies.export', { study: key })} /></span>
    {#if session.may('lead')}
      <button onclick={() => attempt(call('studies.remove', { study: key }))}>Remove</button>
    {/if}
  </div>
  <p>{readingOf(study)}</p>
  <table class="tall">
    <thead>
      <tr>
        <th>{kind === 'arms' ? 'Labels' : 'Tested on'}</th>
        {#each MEASURES as measure (measure)}
          <MeasureHeading {measure} />
        {/each}
      </tr>
    </thead>
    <tbody>
      {#if kind === 'arms'}
        <tr>
          {@render heading('Rules', rows[0].before)}
          {#each MEASURES as measure (measure)}
            <td class="number"><strong>{figure(rows[0].before[measure])}</strong></td>
          {/each}
        </tr>
      {/if}
      {#each rows as row (row.name)}
        <tr>
          {@render heading(ROW_NAMES[row.name], row.after)}
          {#each MEASURES as measure (measure)}
            {const gap = $derived(gapOf(row, measure))}
            {const direction = $derived(
              row.name === 'advised' ? undefined : directionOf(row, measure),
            )}
            <td class="number">
              {#if kind === 'versions'}{figure(row.before[measure])} →{/if}
              <strong>{figure(row.after[measure])}</strong>
              <p>
                <span class={['tag', { good: direction === 'better', bad: direction === 'worse' }]}>
                  {gap && gap > 0 ? '+' : ''}{figure(gap)}
                  {direction}
                </span>
              </p>
              <p class="soft small">{intervalText(row.intervals[measure])}</p>
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
  <p class="soft small">
    Under each figure: the change{kind === 'arms' ? ' from the rules' : ''} and its paired 95% interval,
    given from ten essays up. Lower is better, except for QWK.
    {#if kind === 'versions'}Both models are tested on the same folds, against the later scores.{/if}
  </p>
</section>
