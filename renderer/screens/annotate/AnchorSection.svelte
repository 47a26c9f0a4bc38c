<script lang="ts">
  import { formatValue } from '#shared/domain/status';
  import { sortBy } from 'es-toolkit';
  import { Query } from '../../client/query.svelte';
  import Callout from '../../components/Callout.svelte';
  import EssayText from '../../components/EssayText.svelte';
  import type { ReadersDesk } from './desk.svelte';

  let { desk, onclose }: { desk: ReadersDesk; onclose(): void } = $props();
  const query = new Query('annotate.anchors', () => desk.reading && { essay: desk.reading.key });
  const trait = $derived(desk.traits[desk.activeTrait]?.key);
  const anchors = $derived(
    sortBy(query.value?.filter((anchor) => anchor.trait === trait) ?? [], ['value']),
  );

  let picked = $state<string>();
  const nearest = $derived.by(() => {
    const score = desk.work.scores[trait] ?? 0;
    return sortBy(anchors, [
      ({ value }) => (typeof value === 'number' ? Math.abs(value - score) : Infinity),
    ])[0];
  });
  const shown = $derived(anchors.find(({ key }) => key === picked) ?? nearest);
</script>

<section>
  <div class="row">
    <h2>Anchor essays</h2>
    <button class="link push" onclick={onclose}>Close</button>
  </div>
  <div class="row" role="group" aria-label="Anchors">
    {#each anchors as { key, value } (key)}
      <button
        class={{ primary: key === shown?.key }}
        aria-pressed={key === shown?.key}
        onclick={() => (picked = key)}
      >
        {formatValue(value)}
      </button>
    {/each}
  </div>
  {#if shown}
    {#if shown.reason}<Callout>{shown.reason}</Callout>{/if}
    <EssayText essay={shown} compact />
  {/if}
</section>
