<script lang="ts">
  import { readersView } from '#shared/agreement/views';
  import type { ScoresReply } from '#shared/api/agreement';
  import type { Snippet } from 'svelte';
  import { agreementView } from './choices';
  import DriftChart from './DriftChart.svelte';
  import FigureTable from './FigureTable.svelte';
  import ScaleUse from './ScaleUse.svelte';

  /** `children` offer the fair scores, and are shown where severity could be measured. */
  let { part, children }: { part: ScoresReply['parts'][number]; children: Snippet } = $props();
  const { showEssays } = agreementView();
  const sharing = $derived(part.profiles.filter(({ shared }) => shared > 0));
  const runs = $derived(sharing.flatMap(({ drift }) => drift?.runs ?? []));
  const reach = $derived(Math.max(part.scale.step, ...runs.map(({ points }) => Math.abs(points))));
</script>

<FigureTable view={readersView(part)} />

{#if sharing.length > 0}
  <section class="card stack">
    <h2>Use of the scale{runs.length ? ', and drift' : ''}</h2>
    <p class="soft small">
      In each pair of bars the left is the reader’s scores and the right their partners’, on the
      same essays.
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

{#if part.profiles.some(({ severity }) => severity.value !== null)}{@render children()}{/if}

<style>
  .charts {
    display: grid;
    grid-auto-columns: 125px;
    grid-auto-flow: column;
    grid-template-columns: minmax(0, 1fr);
    gap: 16px;
  }
</style>
