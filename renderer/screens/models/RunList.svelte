<script lang="ts">
  import { grouped } from '#shared/domain/words';
  import { figure } from '#shared/learning/evaluation/report';
  import { SPLIT_NAMES } from '#shared/learning/evaluation/splits';
  import { minBy } from 'es-toolkit';
  import { dateAndTime } from '../../client/dates';
  import { Query } from '../../client/query.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import CompareRuns from './CompareRuns.svelte';
  import MeasureHeading from './run/MeasureHeading.svelte';
  import { runTitle } from './words';

  let { trait }: { trait: string } = $props();
  const query = new Query('runs.list', () => ({ trait }));

  const FIRST = 10;
  let showsAll = $state(false);
</script>

<Loaded {query}>
  {#snippet children(runs)}
    <section class="card stack" aria-label="Runs">
      <h2>Runs</h2>
      {#if runs.length}
        <table>
          <thead>
            <tr>
              <th>Run</th>
              <th>Split and labels</th>
              <th class="number">Essays</th>
              <th>Best system</th>
              <MeasureHeading measure="s3" />
              <MeasureHeading measure="qwk" />
            </tr>
          </thead>
          <tbody>
            {#each showsAll ? runs : runs.slice(0, FIRST) as run (run.key)}
              {const best = $derived(minBy(run.systems, ({ s3 }) => s3))}
              <tr>
                <td>
                  <button class="link" onclick={() => navigation.go('run', { run: run.key })}>
                    {runTitle(run)}
                  </button>
                  {#if run.stale}<span class="tag">Older data</span>{/if}
                  <div class="soft small">{dateAndTime(run.time)}</div>
                </td>
                <td>{SPLIT_NAMES[run.split]}, {run.arm} labels</td>
                <td class="number">{grouped(run.essays)}</td>
                <td>{best?.system}</td>
                <td class="number">{figure(best?.s3)}</td>
                <td class="number">{figure(best?.qwk)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
        {#if !showsAll && runs.length > FIRST}
          <button class="link" onclick={() => (showsAll = true)}>Show all {runs.length}</button>
        {/if}
      {:else}
        <p class="soft">
          Every experiment and every retraining is kept here, so that you can see what new scores
          and corrected labels changed.
        </p>
      {/if}
    </section>
    {#if runs.length > 1}<CompareRuns {runs} />{/if}
  {/snippet}
</Loaded>
