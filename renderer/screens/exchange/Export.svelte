<script lang="ts">
  import type { Exported } from '#shared/api/exchange';
  import type { InputOf } from '#shared/api/table';
  import { count } from '#shared/domain/words';
  import { saveFile } from '../../client/files';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import Callout from '../../components/Callout.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { inView } from '../../components/focus';
  import JobProgress from '../../components/JobProgress.svelte';
  import RevealNotice from '../../components/RevealNotice.svelte';
  import SetSelect from '../../components/SetSelect.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';
  import Gradebook from './Gradebook.svelte';

  let set = $state<string>();
  let trait = $state<string>();
  let per = $state<'essay' | 'read'>('essay');
  let text = $state(false);
  let readersNotes = $state(false);
  let isBusy = $state(false);
  let saved = $state.raw<{ name: string; notes: string[]; revealable: number; again(): void }>();

  async function deliver(make: (reveal: boolean) => Promise<Exported>, reveal = false) {
    [isBusy, saved] = [true, undefined];
    const file = (await attempt(make(reveal)))?.value;
    isBusy = false;
    if (!file) return;
    saveFile(file);
    const blind = `The judgments of ${count(file.withheld, 'essay')} are left out, because you have yet to read them.`;
    saved = {
      name: file.name,
      notes: file.withheld ? [blind, ...file.notes] : file.notes,
      revealable: file.revealable,
      again: () => deliver(make, true),
    };
  }
</script>

{#snippet save(label: string, format: InputOf<'essays.export'>['format'])}
  <button
    disabled={isBusy}
    onclick={() =>
      deliver((reveal) =>
        call('essays.export', { format, set, trait, per, text, readersNotes, reveal }),
      )}
  >
    {label}
  </button>
{/snippet}

{#if !session.overview.counts.essays}
  <EmptyState title="Nothing to export yet">
    Once you have imported and scored essays, you can take away a spreadsheet, your filled
    gradebook, feedback pages or a data set.
  </EmptyState>
{:else}
  {#if session.overview.sets.length}
    <p class="row">Export <SetSelect bind:set /></p>
  {/if}
  <JobProgress kind="export" />
  {#if saved}
    <div role="status" {@attach inView}>
      <Callout tone="good">
        <strong>Made {saved.name}.</strong>
        {#each saved.notes as note (note)}<p>{note}</p>{/each}
      </Callout>
    </div>
    <RevealNotice essays={saved.revealable} action="Save again with them" onreveal={saved.again} />
  {/if}
  <div class="columns" style:--column="max(320px, 40%)">
    <section class="card stack">
      <h2>Scores</h2>
      <p class="soft">A spreadsheet of gold scores and each reader’s.</p>
      <div class="row">
        <select aria-label="Rows" bind:value={per}>
          <option value="essay">A row for each essay</option>
          <option value="read">A row for each reader’s score</option>
        </select>
        {#if per === 'essay'}<label>
            <input type="checkbox" bind:checked={text} /> With texts
          </label>{/if}
      </div>
      <div class="row">
        {@render save('Save for Excel', 'xlsx')}{@render save('Save as CSV', 'csv')}
      </div>
    </section>
    <Gradebook {set} {isBusy} {deliver} />
    <section class="card stack">
      <h2>Feedback for students</h2>
      <p class="soft">
        A page for each scored essay, with its score, what the rubric says of it and its checked
        labels. It names no reader.
      </p>
      <label>
        <input type="checkbox" bind:checked={readersNotes} /> Include the notes that readers wrote
      </label>
      <div class="row">{@render save('Save the pages', 'feedback')}</div>
    </section>
    <section class="card stack">
      <h2>A data set</h2>
      <p class="soft">
        The gold release has raw and gold judgments, folds, guidelines, agreement and a data card,
        with people under pseudonyms. Read the texts for personal details before you publish. JSON
        Lines has everything, names included, and imports again whole.
      </p>
      <div class="row">
        {@render save('Save a gold release', 'release')}{@render save(
          'Save as JSON Lines',
          'jsonl',
        )}
      </div>
    </section>
    <section class="card stack">
      <h2>Annotation tools</h2>
      <p class="soft">
        The gold labels and each reader’s, kept apart. Label Studio also gets the scores and its
        labelling config.
      </p>
      <div class="row">
        {@render save('Label Studio', 'label-studio')}{@render save('brat', 'brat')}{@render save(
          'doccano',
          'doccano',
        )}
      </div>
    </section>
    <section class="card stack">
      <h2>RSMTool</h2>
      <p class="soft">
        Human scores beside those of the best system in your latest evaluation, with a configuration
        for rsmeval.
      </p>
      <div class="row"><TraitSelect bind:trait />{@render save('Save for RSMTool', 'rsmtool')}</div>
    </section>
  </div>
{/if}

<style>
  .columns > :global(section > :last-child) {
    margin-top: auto;
  }
</style>
