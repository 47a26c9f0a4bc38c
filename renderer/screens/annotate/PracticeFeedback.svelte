<script lang="ts">
  import { formatValue } from '#shared/domain/status';
  import { count } from '#shared/domain/words';
  import { traitOf } from '../../client/project';
  import Callout from '../../components/Callout.svelte';
  import type { ReadersDesk } from './desk.svelte';

  let { desk }: { desk: ReadersDesk } = $props();
  const { status, close, scores } = $derived(desk.view!.practice);
</script>

<section aria-live="polite">
  <h2>How you compare</h2>
  {#each desk.reading!.feedback! as { trait, given, known, close, reason } (trait)}
    <Callout tone={close ? 'good' : 'warn'}>
      <strong>{given === known ? 'The same.' : close ? 'Close enough.' : 'Too far apart.'}</strong>
      You gave {formatValue(given)} for {traitOf(trait)?.name}; the known score is
      {formatValue(known)}.
      {#if reason}<p>{reason}</p>{/if}
    </Callout>
  {/each}
  <p class="soft">
    {close} of {count(scores, 'score')} close so far.
    {#if status === 'passed'}<strong>You have passed the practice round.</strong>{/if}
  </p>
</section>
