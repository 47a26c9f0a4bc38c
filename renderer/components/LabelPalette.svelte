<!-- The labels of a scheme to pick from, with the definition of the one in use or pointed at. -->
<script lang="ts">
  import type { UnitKind } from '#shared/domain/layout';
  import { labelsFor } from '../client/project';
  import LabelChip from './LabelChip.svelte';

  let { kind, current, onpick }: { kind: UnitKind; current?: string; onpick(id: string): void } =
    $props();
  let pointed = $state<string>();
  const labels = $derived(labelsFor(kind));
  const defined = $derived(labels.find(({ id }) => id === (pointed ?? current)));
</script>

<div role="group" aria-label="{kind} labels">
  {#each labels as { id, name, letter } (id)}
    <button
      class="plain"
      aria-label={name}
      aria-keyshortcuts={letter}
      onclick={() => onpick(id)}
      onpointerenter={() => (pointed = id)}
      onpointerleave={() => (pointed = undefined)}
      onfocus={() => (pointed = id)}
      onblur={() => (pointed = undefined)}
    >
      <LabelChip {kind} {id} />{name}
    </button>
  {/each}
</div>
<p class="soft">
  {#if defined}<strong>{defined.name}:</strong> {defined.definition}{:else}Point at a label to see
    what it means.{/if}
</p>

<style>
  div {
    display: grid;
    grid-template-columns: 1fr 1fr;
    margin: 0 -4px;
  }

  div button {
    display: flex;
    align-items: center;
    gap: 6px;
    padding: 2px 3px;
    text-align: left;
  }

  p {
    min-height: 3em;
  }
</style>
