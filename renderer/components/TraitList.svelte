<!-- Each trait with its score so far. Only the active one shows its scale, so that many fit. -->
<script lang="ts">
  import type { Code } from '#shared/domain/rows';
  import { formatValue } from '#shared/domain/status';
  import { capitalised } from '#shared/domain/words';

  interface Props {
    traits: { name: string; value?: number | Code | null; waits?: boolean }[];
    active: number;
  }

  let { traits, active = $bindable() }: Props = $props();
</script>

<div class="columns" style:--column="108px" style:--gap="2px 4px" role="group" aria-label="Traits">
  {#each traits as { name, value, waits }, at (at)}
    <button class="plain" title={name} aria-current={at === active} onclick={() => (active = at)}>
      <span class="clipped">{capitalised(name)}</span>
      {#if value !== undefined && value !== null}<strong class="nowrap">
          {formatValue(value)}
        </strong>
      {:else if waits}<span class="tag warn" role="img" aria-label="needs a decision">?</span>
      {:else}<span class="soft" role="img" aria-label="no score yet">–</span>{/if}
    </button>
  {/each}
</div>

<style>
  div button {
    display: flex;
    justify-content: space-between;
    align-items: center;
    gap: 4px;
    height: 24px;
    padding: 0 7px;
    border-radius: 6px;
    background: var(--page);
  }

  div [aria-current='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
    font-weight: 620;
  }
</style>
