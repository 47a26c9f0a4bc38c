<!-- Two essays' labels, one above the other, with a tie wherever they match. -->
<script lang="ts">
  import type { Labelling, UnitKind } from '#shared/domain/layout';
  import type { NearEssay } from '#shared/learning/organization/nearest';
  import type { AlignedPair } from '#shared/math/alignment';
  import LabelChip from '../../../components/LabelChip.svelte';

  let { own, near, kind }: { own: Labelling; near: NearEssay; kind: UnitKind } = $props();

  const pairOf = ([i, j]: AlignedPair, upper = '', lower = '') => [upper[i ?? -1], lower[j ?? -1]];
  const groups = $derived(
    kind === 'paragraph'
      ? [near.paragraphs.map(({ pair }) => pairOf(pair, own.outline, near.labels.outline))]
      : near.paragraphs.map(({ pair: [i, j], sentences }) =>
          sentences.map((pair) =>
            pairOf(pair, own.sentences[i ?? -1], near.labels.sentences[j ?? -1]),
          ),
        ),
  );
</script>

{#snippet slot(id?: string)}
  {#if id}<LabelChip {kind} {id} />{:else}<span class="gap" role="img" aria-label="Gap">
      –
    </span>{/if}
{/snippet}

<div class="groups" role="group" aria-label="Aligned {kind}s">
  {#each groups as pairs, group (group)}
    <div class="pairs">
      {#each pairs as [upper, lower], at (at)}
        <div class="pair">
          {@render slot(upper)}
          <span class={['tie', { same: upper === lower }]}></span>
          {@render slot(lower)}
        </div>
      {/each}
    </div>
  {/each}
</div>

<style>
  .groups,
  .pairs {
    display: flex;
    flex-wrap: wrap;
    gap: 12px 16px;
  }

  .pairs {
    column-gap: 3px;
  }

  .pair {
    display: grid;
    grid-template-rows: 20px 10px 20px;
    place-items: center;
    width: 20px;
  }

  .gap {
    color: var(--soft);
  }

  .same {
    width: 2px;
    height: 100%;
    background: var(--soft);
  }
</style>
