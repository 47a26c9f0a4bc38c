<script lang="ts">
  import type { Corrections } from '#shared/api/labeller';
  import { decimal, grouped } from '#shared/domain/words';
  import { sumBy } from 'es-toolkit';
  import ReadButton from '../../components/ReadButton.svelte';
  import { navigation } from '../../shell/navigation.svelte';

  let { runs }: { runs: Corrections[] } = $props();
  const FEWEST_FOR_TREND = 6;

  const top = $derived(Math.ceil(Math.max(1, ...runs.map(({ changed }) => changed))));
  const readsIn = (part: Corrections[]) => sumBy(part, ({ reads }) => reads);
  const meanOf = (part: Corrections[]) =>
    decimal(sumBy(part, ({ reads, changed }) => reads * changed) / readsIn(part), 1);
  const third = $derived(Math.floor(runs.length / 3));
  const [early, late] = $derived([runs.slice(0, third), runs.slice(-third)]);

  function nameOf(at: number): string {
    const [from, to] = [readsIn(runs.slice(0, at)) + 1, readsIn(runs.slice(0, at + 1))];
    return from === to ? `Read ${to}` : `Reads ${from} to ${to}`;
  }
</script>

<section class="card stack" aria-label="Corrections per essay">
  <h2>Corrections per essay</h2>
  {#if runs.length}
    <p>
      {#if runs.length < FEWEST_FOR_TREND}
        Readers have changed {meanOf(runs)} sentence labels an essay so far.
      {:else}
        Readers changed {meanOf(early)} sentence labels an essay in the first {grouped(
          readsIn(early),
        )} reads, and {meanOf(late)} in the latest {grouped(readsIn(late))}.
      {/if}
    </p>
    <div class="chart small soft">
      <div class="axis" aria-hidden="true"><span>{top}</span><span>0</span></div>
      <div class="bars">
        {#each runs as { changed, learned, reads, essays }, at (at)}
          {const words = $derived(`${nameOf(at)}: ${decimal(changed, reads > 1 ? 1 : 0)} changed`)}
          <button
            class="plain"
            title={words}
            aria-label={words}
            onclick={() => navigation.showEssays(nameOf(at), essays)}
          >
            <span
              class={{ bar: true, learned: 2 * learned > reads }}
              style:height="{(100 * changed) / top}%"
            ></span>
          </button>
        {/each}
      </div>
    </div>
    <p class="row small soft">
      <span><i class="bar"></i> The rules suggested</span>
      <span><i class="bar learned"></i> The labeller suggested</span>
      <span class="push">From the first read to the latest. Choose a bar to see its essays.</span>
    </p>
  {:else}
    <p class="soft">
      Nobody has checked suggested labels in Annotate yet. As people do, this shows how many
      suggestions they had to change, and whether that number falls.
    </p>
    <p><ReadButton /></p>
  {/if}
</section>

<style>
  .chart {
    display: flex;
    gap: 8px;
    height: 160px;
  }

  .axis {
    display: flex;
    flex-direction: column;
    justify-content: space-between;
    margin: -9px 0;
    text-align: right;
  }

  .bars {
    display: flex;
    flex: 1;
    border-block: 1px solid var(--line);
  }

  .bars button {
    display: flex;
    flex: 1;
    align-items: end;
    max-width: 64px;
    padding: 0 3px;
    border-block-width: 0;
    border-radius: 3px;
  }

  .bar {
    flex: 1;
    min-height: 2px;
    border: 1px solid var(--soft);
    border-radius: 3px 3px 0 0;
    background: var(--line);
  }

  .learned {
    border-color: var(--accent);
    background: var(--accent);
  }

  i {
    display: inline-block;
    width: 10px;
    height: 10px;
  }
</style>
