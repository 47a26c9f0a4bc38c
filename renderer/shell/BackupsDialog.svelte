<script lang="ts">
  import { count } from '#shared/domain/words';
  import { dateAndTime } from '../client/dates';
  import { Query } from '../client/query.svelte';
  import { call, session } from '../client/session.svelte';
  import { toasts } from '../client/toasts.svelte';
  import Callout from '../components/Callout.svelte';
  import Dialog from '../components/Dialog.svelte';

  let { onclose }: { onclose(): void } = $props();
  const query = new Query('backups.list', () => ({}));
  const projects = $derived(query.value?.projects ?? []);
  let chosen = $state<string>();
  const shown = $derived(
    projects.find(({ project }) => project === chosen) ??
      projects.find(({ folder }) => folder === session.status?.project?.folder) ??
      projects[0],
  );
  let time = $derived(shown?.points[0].time);
  let isDeleting = $state(false);
  let dialog: Dialog;

  async function restore() {
    const { folder } = await call('backups.restore', { project: shown.project, time });
    toasts.show(`Restored to ${folder}`);
  }

  async function change(work: Promise<void>) {
    await dialog.attempt(() => work);
    isDeleting = false;
    session.changes++;
  }
</script>

<Dialog
  bind:this={dialog}
  title="Backups"
  dismissal="Close"
  action={shown && 'Restore as a copy'}
  onsubmit={restore}
  {onclose}
>
  <p class="soft">
    An open project is backed up every ten minutes and when you close it, to {query.value?.folder}.
    Restoring makes a new project, without any work done since that time, and leaves the present one
    as it is.
  </p>
  {#if query.value?.problem}<Callout tone="bad">{query.value.problem}</Callout>{/if}
  {#if shown}
    <label class="field">
      Project
      <select
        bind:value={() => shown.project, (project) => ([chosen, isDeleting] = [project, false])}
      >
        {#each projects as { project, name, folder } (project)}<option value={project}>
            {name} ({folder})
          </option>{/each}
      </select>
    </label>
    <label class="field">
      As it was on
      <select bind:value={time}>
        {#each shown.points as point (point.time)}
          <option value={point.time}>
            {dateAndTime(point.time)}: {count(point.essays, 'essay')}, {count(point.reads, 'read')}
          </option>
        {/each}
      </select>
    </label>
  {:else if query.value}
    <p>There is no backup yet.</p>
  {/if}
  <p class="row">
    {#if session.status?.project}
      <button type="button" class="link" onclick={() => change(call('backups.make', {}))}>
        Back up now
      </button>
    {/if}
    {#if isDeleting}
      <button
        type="button"
        onclick={() => change(call('backups.delete', { project: shown.project }))}
      >
        Yes, delete every backup of {shown.name}
      </button>
    {:else if shown}
      <button type="button" class="link" onclick={() => (isDeleting = true)}>
        Delete these backups
      </button>
    {/if}
  </p>
</Dialog>
