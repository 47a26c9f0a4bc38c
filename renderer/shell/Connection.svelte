<!-- A bar above every screen for as long as the core cannot be reached. -->
<script lang="ts">
  import { count } from '#shared/domain/words';
  import { session } from '../client/session.svelte';
  import { outbox } from '../screens/annotate/outbox.svelte';

  let height = $state(0);

  $effect(() => document.body.style.setProperty('--connection-bar', `${height}px`));
</script>

<div bind:offsetHeight={height}>
  {#if session.lost && !session.failure}
    <p role="alert">
      <strong>{session.lost}</strong>
      Trying again…
      {#if outbox.size}
        {count(outbox.size, 'change')} kept on this computer will be sent when it is back.
      {:else}
        What you see may be out of date.
      {/if}
    </p>
  {/if}
</div>

<style>
  p {
    padding: 8px 20px;
    border-bottom: 1px solid var(--warn);
    background: var(--warn-wash);
    text-align: center;
  }
</style>
