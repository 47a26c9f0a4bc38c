<script lang="ts">
  import { count } from '#shared/domain/words';
  import type { ImportSummary } from '#shared/records/importPlan';
  import { onDestroy } from 'svelte';
  import Callout from '../../components/Callout.svelte';
  import { focus } from '../../components/focus';
  import JobProgress from '../../components/JobProgress.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import { droppedFiles, pickedFiles } from './chosenFiles';
  import { Draft } from './draft.svelte';
  import FileButton from '../../components/FileButton.svelte';
  import Preview from './Preview.svelte';

  let { isShown }: { isShown: boolean } = $props();

  const KINDS = {
    Documents:
      'Word, OpenDocument, PDF, HTML, Markdown and text: one essay a file, alone or in folders and zips.',
    'Learning platforms':
      'The submissions zip of Canvas, Moodle or Blackboard. Add the gradebook to see who is missing.',
    Tables:
      'Excel, CSV, TSV and JSON Lines, with essays, or with scores and prompts for essays that are already here.',
    'Annotation tools':
      'Exports of Label Studio, doccano, brat and INCEpTION, each annotator kept apart.',
  };

  const draft = new Draft();
  let done = $state.raw<ImportSummary>();
  let isOver = $state(false);
  onDestroy(() => draft.discard());

  function add(reading: ReturnType<typeof pickedFiles>) {
    done = undefined;
    draft.add(reading);
  }

  function ondragover(event: DragEvent) {
    event.preventDefault();
    isOver = isShown;
  }

  function ondrop(event: DragEvent) {
    event.preventDefault();
    isOver = false;
    if (isShown) add(droppedFiles(event.dataTransfer!));
  }

  const onchoose = (files: File[]) => add(pickedFiles(files));
</script>

<svelte:window {ondragover} {ondrop} ondragleave={() => (isOver = false)} />

{#if done}
  <Callout tone="good">
    <div class="row" role="status">
      <strong>
        Added {count(done.added, 'essay')}{done.updated ? ` and updated ${done.updated}` : ''}.
      </strong>
      <button class="push" onclick={() => navigation.start('essays')}>See the essays</button>
      <button class="primary" {@attach focus} onclick={() => navigation.start('annotate')}>
        Start reading
      </button>
    </div>
  </Callout>
{/if}
{#if draft.error}<Callout tone="bad">{draft.error}</Callout>{/if}

{#if draft.preview}
  <Preview {draft} preview={draft.preview} {onchoose} ondone={(summary) => (done = summary)} />
{:else}
  <JobProgress kind="import" />
  <section class={['stack drop', { isOver }]}>
    <h2>Drop essays here</h2>
    <p class="soft">You will see what was found before anything is stored.</p>
    <div class="row">
      <FileButton label="Choose files…" isNext={!done} multiple {onchoose} />
      <FileButton label="Choose a folder…" folder {onchoose} />
    </div>
  </section>
  <dl class="columns" style:--column="max(260px, 40%)">
    {#each Object.entries(KINDS) as [kind, description] (kind)}
      <div>
        <dt><strong>{kind}</strong></dt>
        <dd class="soft">{description}</dd>
      </div>
    {/each}
  </dl>
{/if}

<style>
  .drop {
    align-items: center;
    padding: 56px 20px;
    border: 2px dashed var(--edge);
    border-radius: 12px;
    background: var(--card);
  }
  .isOver {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
</style>
