<!-- Goes straight after the list that it pages, whose top it brings into view. -->
<script lang="ts">
  import { grouped } from '#shared/domain/words';

  let {
    offset = $bindable(),
    size,
    total,
  }: { offset: number; size: number; total: number } = $props();
  let pager = $state<HTMLElement>();

  function turn(by: number) {
    offset += by * size;
    pager!.previousElementSibling?.scrollIntoView();
  }
</script>

{#if total > size || offset}
  <div class="row" bind:this={pager}>
    <span class="soft push">
      {grouped(offset + 1)} to {grouped(Math.min(offset + size, total))} of {grouped(total)}
    </span>
    <button disabled={!offset} onclick={() => turn(-1)}>Previous</button>
    <button disabled={offset + size >= total} onclick={() => turn(1)}>Next</button>
  </div>
{/if}
