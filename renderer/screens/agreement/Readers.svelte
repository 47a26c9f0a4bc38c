<script lang="ts">
  import { readersView } from '#shared/agreement/views';
  import type { ScoresReply } from '#shared/api/agreement';
  import { showEssays } from './choices';
  import DriftChart from './DriftChart.svelte';
  import FairScores from './FairScores.svelte';
  import FigureTable from './FigureTable.svelte';
  import ScaleUse from './ScaleUse.svelte';

  let { part }: { part: ScoresReply['parts'][number] } = $props();
  const sharing = $derived(part.profiles.filter(({ shared }) => shared > 0));
  const runs = $derived(sharing.flatMap(({ drift }) => drift?.runs ?? []));
  const reach = $derived(Math.max(part.scale.step, ...runs.map(({ points }) => Math.abs(points))));
</script>

<FigureTable view={readersView(part)} />

{#if sharing.length > 0}
  <section class="card stack">
    <h2>Use of the scale{runs.length ? ', and drift' : ''}</h2>
    <p class="soft small">
      Green bars are the reader’s scores and grey bars their partners’, on the same essays.
      {#if runs.length}
        Beside them is their work from first to last, above or below their usual: a staircase is
        drift.
      {/if}
      Choose a bar to see its essays.
    </p>
    <div class="columns" style:--column="330px" style:--gap="16px 36px">
      {#each sharing as { reader, used, drift } (reader)}
        <div role="group" aria-label={reader}>
          <h3>{reader}</h3>
          <div class="charts">
            <ScaleUse
              bands={part.matrix.headings}
              {used}
              onchoose={(band, essays) => showEssays(`${reader} gave ${band}`, essays)}
            />
            {#if drift}<div><DriftChart {reader} runs={drift.runs} {reach} /></div>{/if}
          </div>
        </div>
      {/each}
    </div>
  </section>
{/if}

{#if part.profiles.some(({ severity }) => severity.value !== null)}<FairScores />{/if}

<style>
  .charts {
    display: grid;
    grid-auto-columns: 125px;
    grid-auto-flow: column;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
  }
</style>
