<!-- Shown only where the essays come in sets. Undefined stands for all of them. -->
<script lang="ts">
  import { session } from '../client/session.svelte';

  let { set = $bindable() }: { set: string | undefined } = $props();
</script>

{#if session.overview.sets.length}
  <select aria-label="Set" bind:value={set}>
    <option value={undefined}>All sets</option>
    {#each session.overview.sets as name (name)}<option>{name}</option>{/each}
  </select>
{/if}
