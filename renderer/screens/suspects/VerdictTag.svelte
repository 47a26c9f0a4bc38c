<script lang="ts">
  import type { SuspectView } from '#shared/api/suspects';
  import { VERDICT_NAMES } from '#shared/domain/curation';
  import Value from './Value.svelte';

  let { suspect }: { suspect: SuspectView } = $props();
  const { subject, review } = $derived(suspect);
</script>

{#if review}
  <p>
    <span class={['tag', ['keep', 'change'].includes(review.verdict) ? 'good' : 'warn']}>
      {VERDICT_NAMES[review.verdict]}
    </span>
    {#if review.value !== undefined}to <strong>
        <Value {subject} value={review.value} />
      </strong>{/if}
    <span class="soft">by {review.by}</span>
  </p>
{/if}
