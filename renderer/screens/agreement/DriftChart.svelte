<!-- A reader's work from first to last in a few runs, each above or below their usual line. -->
<script lang="ts">
  import type { Drift } from '#shared/agreement/profiles';
  import { signed } from '#shared/domain/words';
  import { agreementView } from './choices';

  /** `reach` is the points at the top of the chart, the same for every reader. */
  let { reader, runs, reach }: { reader: string; runs: Drift['runs']; reach: number } = $props();
  const { showEssays } = agreementView();
</script>

<div class="chart">
  {#each runs as { points, essays }, at (at)}
    {const part = $derived(`${reader}, part ${at + 1} of ${runs.length}`)}
    {const words = $derived(`${part}: ${signed(points)} points`)}
    <button class="plain" title={words} aria-label={words} onclick={() => showEssays(part, essays)}>
      <span class={points > 0 ? 'above' : 'below'} style:height="{(50 * Math.abs(points)) / reach}%"
      ></span>
    </button>
  {/each}
</div>
<p class="soft" aria-hidden="true"><span>first</span><span>last</span></p>

<style>
  .chart {
    display: flex;
    background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat;
  }

  .chart button {
    position: relative;
    flex: 1;
    height: 54px;
    padding: 0;
    border-radius: 3px;
  }

  button span {
    position: absolute;
    inset-inline: 18%;
    background: var(--accent);
  }

  .above {
    bottom: 50%;
  }

  .below {
    top: 50%;
  }

  p {
    display: flex;
    justify-content: space-between;
    font-size: 11px;
    line-height: 21px;
  }
</style>
