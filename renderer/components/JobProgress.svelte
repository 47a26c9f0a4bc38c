<!-- The progress of the running jobs of one kind, each with a way to cancel it. -->
<script lang="ts">
  import { call, session } from '../client/session.svelte';
  import { attempt } from '../client/toasts.svelte';

  let { kind }: { kind: string } = $props();
</script>

{#each session.jobs.filter((job) => job.kind === kind) as { id, title, share, note } (id)}
  <div class="card row">
    <strong>{title}</strong>
    <progress value={share} aria-label={title}></progress>
    {#if note}<span class="soft">{note}</span>{/if}
    <button onclick={() => attempt(call('jobs.cancel', { id }))}>Cancel</button>
  </div>
{/each}

<style>
  progress {
    flex: 1;
  }
</style>
