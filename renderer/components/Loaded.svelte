<!-- Shows a query's value once it is there, or why it is not. -->
<script lang="ts" generics="T">
  import type { Snippet } from 'svelte';
  import { inWindow } from '../client/wording';
  import Callout from './Callout.svelte';

  let { query, children }: { query: { value?: T; error?: Error }; children: Snippet<[T]> } =
    $props();
</script>

{#if query.value !== undefined}
  {@render children(query.value)}
{:else if query.error}
  <Callout tone="bad">{inWindow(query.error.message)}</Callout>
{:else}
  <p class="soft">Loading…</p>
{/if}

<style>
  /* Most replies come before this would be noticed. */
  p {
    animation: appear 0s 0.3s backwards;
  }

  @keyframes appear {
    from {
      visibility: hidden;
    }
  }
</style>
