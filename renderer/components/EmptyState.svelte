<!-- Says why there is nothing here yet, and offers the next step. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, children, actions }: { title: string; children: Snippet; actions?: Snippet } =
    $props();
</script>

<div class="stack empty">
  <h2>{title}</h2>
  <p class="soft">{@render children()}</p>
  {#if actions}<div class="row">{@render actions()}</div>{/if}
</div>

<style>
  .empty {
    align-items: center;
    max-width: 480px;
    margin: 0 auto;
    padding: 12vh 20px;
    text-align: center;
  }

  h2 {
    font-size: 18px;
  }

  .row {
    justify-content: center;
  }
</style>
