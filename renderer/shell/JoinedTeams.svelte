<!-- The way into projects on other machines. A browser needs none: it opens the link itself. -->
<script lang="ts">
  import { Query } from '../client/query.svelte';
  import { call, session } from '../client/session.svelte';
  import { attempt } from '../client/toasts.svelte';
  import Choice from './Choice.svelte';

  let { onjoin }: { onjoin(): void } = $props();
  const teams = new Query('teams.list', () => ({}));

  const forget = (id: string) =>
    attempt(call('teams.forget', { id }).then(() => session.refresh()));
</script>

{#if teams.value}
  <Choice title="Join a team" detail="With the invitation link from your lead" onclick={onjoin} />
  {#if teams.value.length}<h2>Your teams</h2>{/if}
  {#each teams.value as { id, name, person, url } (id)}
    <div>
      <Choice
        title={name}
        detail="As {person}, on {new URL(url).host}"
        onclick={() => attempt(call('teams.open', { id }))}
      />
      <button class="link" aria-label="Forget {name}" onclick={() => forget(id)}>Forget</button>
    </div>
  {/each}
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: center;
    gap: 14px;
  }
</style>
