<script lang="ts">
  import type { Snippet } from 'svelte';
  import { inView } from './focus';

  let { tone = 'info', children }: { tone?: 'info' | 'good' | 'warn' | 'bad'; children: Snippet } =
    $props();
</script>

<div class={tone} role={tone === 'bad' ? 'alert' : undefined} {@attach tone === 'bad' && inView}>
  {@render children()}
</div>

<style>
  div {
    padding: 9px 14px;
    border-radius: var(--radius);
    background: var(--side);
    overflow-wrap: anywhere;
  }

  .good {
    background: var(--accent-wash);
  }

  .warn {
    background: var(--warn-wash);
  }

  .bad {
    background: var(--bad-wash);
  }
</style>
