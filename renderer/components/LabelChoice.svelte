<!-- Any number of a scheme's labels, as one string of ids. -->
<script lang="ts">
  import type { UnitKind } from '#shared/domain/layout';
  import { activeLabels, currentId } from '#shared/domain/scheme';
  import { session } from '../client/session.svelte';
  import LabelChip from './LabelChip.svelte';

  let {
    kind,
    name,
    value = $bindable(),
  }: { kind: UnitKind; name: string; value: string } = $props();
  const scheme = $derived(session.overview.schemes[kind]);
  const without = (id: string) =>
    [...value].filter((each) => currentId(scheme, each) !== id).join('');
</script>

<span role="group" aria-label={name}>
  {#each activeLabels(scheme) as { id, name } (id)}
    {const isOn = $derived(without(id) !== value)}
    <button
      type="button"
      class="plain"
      aria-label={name}
      aria-pressed={isOn}
      onclick={() => (value = isOn ? without(id) : value + id)}
    >
      <LabelChip {kind} {id} checked={isOn} />
    </button>
  {/each}
</span>

<style>
  button.plain {
    padding: 2px;
  }

  span {
    display: inline-flex;
    flex-wrap: wrap;
  }
</style>
