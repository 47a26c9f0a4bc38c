<script lang="ts">
  import { session } from './client/session.svelte';
  import EmptyState from './components/EmptyState.svelte';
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

{#if session.failure}
  <main><EmptyState title="Halfpoint cannot start here">{session.failure}</EmptyState></main>
{:else if session.status && !project}
  <Welcome run={(command) => dialogs?.run(command)} />
{:else if project}
  {#key `${project.folder}/${session.person}`}
    {#if session.person}<Shell />{:else}<Who />{/if}
  {/key}
{/if}

<ProjectDialogs bind:this={dialogs} />
<Toast />
