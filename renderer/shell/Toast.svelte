<script lang="ts">
  import { toasts } from '../client/toasts.svelte';
</script>

<div role="status" class="place">
  {#if toasts.current}
    <div class={['toast', { error: toasts.current.isError }]}>
      <span>{toasts.current.text}</span>
      {#if toasts.current.isError}<button onclick={toasts.dismiss}>Dismiss</button>{/if}
    </div>
  {/if}
</div>

<style>
  .place {
    position: fixed;
    inset: auto 0 56px;
    z-index: 10;
    display: flex;
    justify-content: center;
    pointer-events: none;
  }

  .toast {
    display: flex;
    align-items: center;
    gap: 16px;
    max-width: min(640px, 90vw);
    padding: 10px 16px;
    border-radius: var(--radius);
    background: var(--ink);
    color: var(--page);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
  }

  .error {
    border: 1px solid var(--bad);
    background: var(--bad-wash);
    color: var(--ink);
    pointer-events: auto;
  }

  button {
    flex: none;
  }
</style>
