<script lang="ts">
  import type { GoldView } from '#shared/api/essays';
  import { formatValue, statusOf } from '#shared/domain/status';
  import { capitalised } from '#shared/domain/words';
  import { traitOf } from '../client/project';
  import StatusTag from './StatusTag.svelte';

  let { gold }: { gold: GoldView } = $props();
  const name = $derived(traitOf(gold.trait)?.name ?? '');
  const value = $derived(gold.score ?? gold.code);
</script>

<p class="row">
  <span>
    {capitalised(name)}
    {#if value !== undefined}<strong>{formatValue(value)}</strong>{/if}
  </span>
  <span class="push"><StatusTag status={statusOf(gold)} /></span>
</p>
{#if gold.decidedBy || gold.reason}
  <p class="soft">{gold.decidedBy ? `By ${gold.decidedBy}.` : ''} {gold.reason ?? ''}</p>
{/if}
