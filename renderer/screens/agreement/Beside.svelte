<!-- A matrix at its own width, and whatever else in the room that is left. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { children }: { children: Snippet } = $props();
</script>

<div>{@render children()}</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-start;
    gap: 18px;
  }

  div > :global(:last-child) {
    flex: 1 1 min-content;
  }
</style>
