<!-- Creating, opening and closing projects, whether asked for by the menu or by a button. -->
<script lang="ts">
  import type { MenuCommand } from '#shared/api/protocol';
  import { call, session } from '../client/session.svelte';
  import { attempt } from '../client/toasts.svelte';
  import Dialog from '../components/Dialog.svelte';
  import { outbox } from '../screens/annotate/outbox.svelte';
  import BackupsDialog from './BackupsDialog.svelte';
  import JoinDialog from './JoinDialog.svelte';
  import { openPacket } from './openPacket';

  const USUAL_NAME = 'My essays';

  let asking = $state<'new' | 'open' | 'backups' | 'join'>();
  let draft = $state({ name: '', lead: '', parent: '', folder: '' });

  async function chosenFolder(purpose: 'open' | 'create') {
    return (await call('app.chooseFolder', { purpose })).folder;
  }

  async function carryOut(command: MenuCommand) {
    const { hasDialogs, projectsFolder } = session.status!;
    if (command.name === 'new' || (command.name === 'open' && !hasDialogs)) {
      draft = { name: '', lead: '', parent: projectsFolder, folder: '' };
      asking = command.name;
    } else if (command.name === 'backups') asking = 'backups';
    else if (command.name === 'sample') await call('projects.openSample', {});
    else if (command.name === 'close') await call('projects.close', {});
    else if (command.name === 'open' || command.name === 'recent') {
      const folder = 'folder' in command ? command.folder : await chosenFolder('open');
      if (folder) await call('projects.open', { folder });
    }
  }

  export function run(command: MenuCommand) {
    if (command.name === 'join') asking = 'join';
    if (command.name === 'packet') void attempt(openPacket(command.file));
    if (['new', 'open', 'sample', 'backups', 'close', 'recent'].includes(command.name))
      void attempt(outbox.emptied().then(() => carryOut(command)));
  }

  $effect(() => session.onMenu(run));
</script>

{#if asking === 'backups'}
  <BackupsDialog onclose={() => (asking = undefined)} />
{:else if asking === 'new'}
  <Dialog
    title="New project"
    action="Create project"
    onsubmit={() =>
      call('projects.create', {
        name: draft.name.trim() || USUAL_NAME,
        lead: draft.lead,
        parent: draft.parent,
      })}
    onclose={() => (asking = undefined)}
  >
    <label class="field">Your name <input bind:value={draft.lead} required /></label>
    <label class="field">
      Project name <input bind:value={draft.name} placeholder={USUAL_NAME} />
    </label>
    <div class="row place">
      <label class="field">Keep it in <input bind:value={draft.parent} required /></label>
      {#if session.status?.hasDialogs}
        <button
          type="button"
          onclick={async () => (draft.parent = (await chosenFolder('create')) ?? draft.parent)}
        >
          Choose…
        </button>
      {/if}
    </div>
    <p class="soft small">
      You will be its lead. A project is a folder of plain files that you can copy and back up.
    </p>
  </Dialog>
{:else if asking === 'join'}
  <JoinDialog onclose={() => (asking = undefined)} />
{:else if asking === 'open'}
  <Dialog
    title="Open a project"
    action="Open"
    onsubmit={() => call('projects.open', { folder: draft.folder.trim() })}
    onclose={() => (asking = undefined)}
  >
    <label class="field">
      The project’s folder
      <input bind:value={draft.folder} placeholder={session.status?.projectsFolder} required />
    </label>
  </Dialog>
{/if}

<style>
  .place label {
    flex: 1;
  }
</style>
