<!-- Shown only where there is more than one trait. Undefined stands for the project's first. -->
<script lang="ts">
  import { capitalised } from '#shared/domain/words';
  import { mainTrait } from '../client/project';
  import { session } from '../client/session.svelte';

  let { trait = $bindable() }: { trait: string | undefined } = $props();
  const traits = $derived(session.overview.traits);
</script>

{#if traits.length > 1}
  <select aria-label="Trait" bind:value={() => trait ?? mainTrait()?.key, (key) => (trait = key)}>
    {#each traits as { key, name } (key)}<option value={key}>{capitalised(name)}</option>{/each}
  </select>
{/if}
