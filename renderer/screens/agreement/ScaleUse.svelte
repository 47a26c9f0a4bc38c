<!-- How often a reader gave each score, beside how often their partners did on the same essays. -->
<script lang="ts">
  import type { ReaderProfile } from '#shared/agreement/profiles';
  import { percent } from '#shared/domain/words';
  import { sum } from 'es-toolkit';

  interface Props {
    bands: string[];
    used: ReaderProfile['used'];
    onchoose(band: string, essays: string[]): void;
  }

  let { bands, used, onchoose }: Props = $props();
  const sharesOf = (counts: number[]) => counts.map((count) => count / sum(counts));
  const own = $derived(sharesOf(used.own.map((essays) => essays.length)));
  const partners = $derived(sharesOf(used.partners));
  const tallest = $derived(Math.max(...own, ...partners));
  const isCrowded = $derived(bands.join('').length > 24);
</script>

<div class="chart">
  {#each bands as band, at (at)}
    {const words = $derived(
      `${band}: ${percent(own[at])} of scores, against partners’ ${percent(partners[at])}`,
    )}
    <button
      class="plain"
      title={words}
      aria-label={words}
      disabled={!own[at]}
      onclick={() => onchoose(band, used.own[at])}
    >
      <span class="bars">
        <span class="own" style:height="{(100 * own[at]) / tallest}%"></span>
        <span class="partners" style:height="{(100 * partners[at]) / tallest}%"></span>
      </span>
      <span class="soft band">{isCrowded ? parseFloat(band) : band}</span>
    </button>
  {/each}
</div>

<style>
  .chart {
    display: flex;
  }

  .chart button {
    flex: 1 1 0;
    min-width: 0;
    padding: 0;
    border-radius: 3px;
    opacity: 1;
  }

  .bars {
    display: flex;
    align-items: flex-end;
    justify-content: center;
    gap: 1px;
    height: var(--chart-height, 52px);
    border-bottom: 1px solid var(--line);
  }

  .bars span {
    width: 34%;
    border-radius: 2px 2px 0 0;
  }

  .own {
    background: var(--accent);
  }

  .partners {
    background: var(--edge);
  }

  .band {
    font-size: 11px;
  }
</style>
