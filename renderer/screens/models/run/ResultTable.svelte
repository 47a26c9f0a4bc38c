<!-- The 2010 paper's Table 6, with intervals and the reader pair. -->
<script lang="ts">
  import type { RunView } from '#shared/api/runs';
  import { describeScale } from '#shared/domain/scale';
  import { grouped } from '#shared/domain/words';
  import { SYSTEMS } from '#shared/learning/catalogue';
  import { MEASURES, type Measure } from '#shared/learning/evaluation/figures';
  import {
    describeMarks,
    figure,
    HUMANS,
    intervalText,
    marksOf,
    pText,
    referenceOf,
    tableRows,
    testOf,
    type TableRow,
  } from '#shared/learning/evaluation/report';
  import { uniq } from 'es-toolkit';
  import MeasureHeading from './MeasureHeading.svelte';

  interface Props {
    run: RunView;
    selected?: string;
    onselect?(system: string): void;
  }

  let { run, selected, onselect }: Props = $props();

  const names = $derived(run.systems.map(({ system }) => system));
  let chosenReference = $state<string>();
  const reference = $derived(names.find((name) => name === chosenReference) ?? referenceOf(names));
  const rows = $derived(tableRows(run.results, names, reference));
  const systems = $derived(rows.filter(({ name }) => name !== HUMANS));
  let showsSets = $derived(run.parts.length > 1);

  function isBest(row: TableRow, measure: Measure): boolean {
    const values = systems.map((each) => each[measure] ?? -Infinity);
    const best = measure === 'qwk' ? Math.max(...values) : Math.min(...values);
    return systems.length > 1 && row.name !== HUMANS && row[measure] === best;
  }

  function summaryOf(name: string): string {
    if (name === HUMANS) return 'One reader against another, on essays scored twice.';
    const details = run.results.systems.find(({ system }) => system === name)?.details ?? [];
    const variants = uniq(details.flatMap(({ variant }) => variant ?? []));
    const summary = SYSTEMS.find((system) => system.name === name)?.summary ?? '';
    return variants.length && !name.includes('-')
      ? `${summary} Chose ${variants.join(', ')}.`
      : summary;
  }
</script>

<table class="tall" aria-label="Results">
  <thead>
    <tr>
      <th>System</th>
      <th class="number">Essays</th>
      {#each MEASURES as measure (measure)}
        <MeasureHeading {measure} />
      {/each}
    </tr>
  </thead>
  <tbody>
    {#each rows as row (row.name)}
      <tr class={{ selected: row.name === selected, humans: row.name === HUMANS }}>
        <th scope="row">
          {#if onselect && row.name !== HUMANS}
            <button
              class="link"
              aria-pressed={row.name === selected}
              onclick={() => onselect(row.name)}
            >
              {row.name}
            </button>
          {:else}{row.name}{/if}
          <small>{summaryOf(row.name)}</small>
        </th>
        <td class="number">{grouped(row.n)}</td>
        {#each MEASURES as measure (measure)}
          {const test = $derived(testOf(row, measure))}
          <td class="number" title={test && `Against ${reference}: ${pText(test.p)}`}>
            <span class="marks">{marksOf(test)}</span>
            <span class={{ best: isBest(row, measure) }}>{figure(row[measure])}</span>
            <div class="soft small">{intervalText(row.intervals[measure])}</div>
          </td>
        {/each}
      </tr>
      {#each (showsSets && row.sets) || [] as set (set.set)}
        <tr class="set small">
          <td>
            {set.set === null ? 'No set' : `Set ${set.set}`}
            <span class="soft">{describeScale(set.scale)}</span>
          </td>
          <td class="number">{grouped(set.n)}</td>
          {#each MEASURES as measure (measure)}<td class="number">{figure(set[measure])}</td>{/each}
        </tr>
      {/each}
    {/each}
  </tbody>
</table>
<p class="soft small">
  Lower is better, except for QWK. Under each figure is its 95% interval.
  {#if names.length > 1}{describeMarks(reference)}{/if}
  {#if run.parts.length > 1}Each set has its own model: QWK is the mean of theirs, and S2 and S3 are
    best read set by set.{/if}
</p>
{#if names.length > 2 || rows[0].sets}
  <div class="row">
    {#if names.length > 2}
      <label class="row">
        Test against
        <select bind:value={() => reference, (name) => (chosenReference = name)}>
          {#each names as name (name)}<option>{name}</option>{/each}
        </select>
      </label>
    {/if}
    {#if rows[0].sets}<label>
        <input type="checkbox" bind:checked={showsSets} /> Each set’s figures
      </label>{/if}
  </div>
{/if}

<style>
  .best {
    font-weight: 680;
  }

  .marks {
    color: var(--soft);
  }

  .selected {
    background: var(--accent-wash);
  }

  .humans {
    border-top: 2px solid var(--edge);
  }

  .set td:first-child {
    padding-left: 28px;
  }
</style>
