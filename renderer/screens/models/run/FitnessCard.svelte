<script lang="ts">
  import { capitalised, count, percent } from '#shared/domain/words';
  import { DEFAULT_LIMITS, type Limits } from '#shared/learning/evaluation/fitness';
  import { CHECK_NAMES, figure, limitText } from '#shared/learning/evaluation/report';
  import { clamp, pickBy, uniq } from 'es-toolkit';
  import { Query } from '../../../client/query.svelte';
  import { session } from '../../../client/session.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import { navigation } from '../../../shell/navigation.svelte';
  import Subgroups from './Subgroups.svelte';

  interface Props {
    run: string;
    system: string;
    part: number;
    onselect(title: string, having: { column: string; value: string }): void;
  }

  let { run, system, part, onselect }: Props = $props();

  const LIMIT_NAMES: Record<keyof Limits, string> = {
    agreement: 'Least agreement',
    belowHumans: 'Under the reader pair',
    difference: 'Mean difference',
    subgroupDifference: 'In a subgroup',
  };

  const view = navigation.remembered('fitness', { column: '', limits: { ...DEFAULT_LIMITS } });
  const { sets, columns: own } = $derived(session.overview);
  const columns = $derived(uniq([...own, ...(sets.length > 1 ? ['set'] : []), 'prompt']));
  const query = new Query('runs.fitness', () => ({
    run,
    system,
    column: view.column || undefined,
    limits: pickBy(view.limits, (limit) => Number.isFinite(limit) && limit >= 0),
  }));
</script>

<section class="card stack" aria-label="Fitness for use">
  <h2>Is {system} fit for use?</h2>
  <Loaded {query}>
    {#snippet children(parts)}
      {const fitness = $derived(parts[part])}
      {const { checks, prmse, doubleScored } = $derived(fitness)}
      {const raised = $derived(checks.filter(({ flagged }) => flagged).length)}
      <p>
        {#if raised}
          It raises {count(raised, 'flag')}, so by the usual rules it should not decide a grade
          without a person.
        {:else}
          It passes every check that can be measured here. Look at the subgroups too.
        {/if}
      </p>
      <table aria-label="Checks">
        <tbody>
          {#each checks as check (check.name)}
            <tr>
              <th scope="row" class="nowrap">{CHECK_NAMES[check.name]}</th>
              <td class="number">{figure(check.value)}</td>
              <td class="soft">Should be {limitText(check)}</td>
              <td>
                {#if check.flagged}<span class="tag bad">Flagged</span>
                {:else if check.value === null}<span class="tag">Not measured</span>
                {:else}<span class="tag good">Passes</span>{/if}
              </td>
            </tr>
          {/each}
          <tr>
            <th scope="row" class="nowrap">PRMSE</th>
            <td class="number">{figure(prmse)}</td>
            <td class="soft" colspan="2">
              {#if prmse !== null}
                Allowing for readers’ own errors, it explains {percent(clamp(prmse, 0, 1))} of the real
                differences between essays. From {count(doubleScored, 'essay')} scored twice.
              {:else if doubleScored}
                The readers differ too much for true scores to be estimated.
              {:else}
                This and the comparisons with the reader pair need essays scored by two readers.
              {/if}
            </td>
          </tr>
        </tbody>
      </table>
      <label class="row">
        <strong>Differences by</strong>
        <select bind:value={view.column}>
          <option value="">Choose a column</option>
          {#each columns as column (column)}<option value={column}>
              {capitalised(column)}
            </option>{/each}
        </select>
      </label>
      {#if view.column}
        <Subgroups
          {fitness}
          onselect={(value) =>
            onselect(`${capitalised(view.column)}: ${value}`, { column: view.column, value })}
        />
      {/if}
    {/snippet}
  </Loaded>
  <details>
    <summary class="soft">Change the limits</summary>
    <div class="row">
      {#each Object.entries(LIMIT_NAMES) as [name, title] (name)}
        <label class="row">
          {title}
          <input type="number" min="0" step="0.01" bind:value={view.limits[name as keyof Limits]} />
        </label>
      {/each}
    </div>
  </details>
</section>

<style>
  details .row {
    margin-top: 4px;
  }
</style>
