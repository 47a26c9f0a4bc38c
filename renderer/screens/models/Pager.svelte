<script lang="ts">
  import { count } from '#shared/domain/words';

  let {
    offset = $bindable(),
    size,
    total,
  }: { offset: number; size: number; total: number } = $props();
</script>

{#if total > size}
  <div class="row">
    <span class="soft push">
      {offset + 1} to {Math.min(offset + size, total)} of {count(total, 'essay')}
    </span>
    <button disabled={!offset} onclick={() => (offset -= size)}>Previous</button>
    <button disabled={offset + size >= total} onclick={() => (offset += size)}>Next</button>
  </div>
{/if}
