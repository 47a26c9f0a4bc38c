<script lang="ts">
  import { session } from './client/session.svelte';
  import EmptyState from './components/EmptyState.svelte';
  import { outbox } from './screens/annotate/outbox.svelte';
  import Connection from './shell/Connection.svelte';
  import ProjectDialogs from './shell/ProjectDialogs.svelte';
  import Shell from './shell/Shell.svelte';
  import Toast from './shell/Toast.svelte';
  import Welcome from './shell/Welcome.svelte';
  import Who from './shell/Who.svelte';

  session.start();

  let dialogs = $state<ProjectDialogs>();
  const project = $derived(session.status?.project);
</script>

<svelte:head><title>{project ? `${project.name} – Halfpoint` : 'Halfpoint'}</title></svelte:head>

<Connection />

{#if session.failure}
  <main>
    <EmptyState title={session.isGuest ? 'You cannot get in' : 'Halfpoint cannot start here'}>
      {session.failure}
      {#if outbox.size}Your unsent work is kept on this computer until then.{/if}
    </EmptyState>
  </main>
{:else if session.status && !project}
  <Welcome run={(command) => dialogs?.run(command)} />
{:else if project}
  {#key `${project.folder}/${session.person}`}
    {#if session.person}<Shell />{:else}<Who />{/if}
  {/key}
{/if}

<ProjectDialogs bind:this={dialogs} />
<Toast />
