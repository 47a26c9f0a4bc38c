<!-- What an import would do, with everything that the user can change about it. -->
<script lang="ts">
  import type { ImportPreview } from '#shared/api/importing';
  import { describeScale } from '#shared/domain/scale';
  import { count, listOf } from '#shared/domain/words';
  import type { ImportSummary } from '#shared/records/importPlan';
  import { inWindow } from '../../client/wording';
  import Callout from '../../components/Callout.svelte';
  import { focusIfLost } from '../../components/focus';
  import JobProgress from '../../components/JobProgress.svelte';
  import RatingsButton from '../agreement/RatingsButton.svelte';
  import Choices from './Choices.svelte';
  import type { Draft } from './draft.svelte';
  import EssayBrowser from './EssayBrowser.svelte';
  import FileButton from '../../components/FileButton.svelte';
  import Findings from './Findings.svelte';
  import LabelMapping from './LabelMapping.svelte';
  import TableMapping from './TableMapping.svelte';

  interface Props {
    draft: Draft;
    preview: ImportPreview;
    onchoose(files: File[]): void;
    ondone(summary: ImportSummary): void;
  }

  let { draft, preview, onchoose, ondone }: Props = $props();
  const { summary, problems, refusal, fittingScale } = $derived(preview);
  const changes = $derived(summary ? summary.added + summary.updated : 0);

  const hasOnlyScores = $derived(
    !preview.total &&
      problems.length > 0 &&
      preview.tables.some(({ columns }) => columns.some(({ as }) => as.use === 'score')),
  );

  const headline = $derived.by(() => {
    if (!summary) return `${count(preview.total, 'essay')} found`;
    const parts = [
      summary.added && count(summary.added, 'new essay'),
      summary.updated && `${count(summary.updated, 'essay')} to update`,
      summary.unchanged && `${count(summary.unchanged, 'essay')} already here`,
    ].filter((part) => typeof part === 'string');
    return listOf(parts) || 'No essays yet';
  });

  async function commit() {
    const stored = await draft.commit(problems.length);
    if (stored) ondone(stored);
  }
</script>

<div class="card row bar" aria-busy={draft.pending > 0}>
  <div>
    <h2>{headline}</h2>
    <p class="soft small">Nothing is stored until you import.</p>
  </div>
  <button class="plain push" onclick={() => draft.discard()}>Start again</button>
  <FileButton label="Add files…" multiple {onchoose} />
  <button class="primary" disabled={!changes} {@attach changes > 0 && focusIfLost} onclick={commit}>
    Import{changes ? ` ${count(changes, 'essay')}` : ''}{changes && problems.length
      ? ' without the rest'
      : ''}
  </button>
</div>
<div class="late"><JobProgress kind="import" /></div>

{#if refusal}
  <Callout tone="bad">
    <div class="row">
      {inWindow(refusal)}
      {#if fittingScale}
        <button onclick={() => draft.choose(() => ({ scale: fittingScale }))}>
          Use the scale {describeScale(fittingScale)}
        </button>
      {/if}
    </div>
  </Callout>
{/if}
{#if hasOnlyScores}
  <Callout>
    These scores belong to no essay here. Add the files of their essays, or, without importing
    anything: <RatingsButton />
  </Callout>
{/if}
<Findings {preview} />
{#if preview.labels.length}<LabelMapping {draft} labels={preview.labels} />{/if}
{#each preview.tables as table, i (i)}<TableMapping {draft} {table} />{/each}
{#if preview.total}
  <EssayBrowser {draft} {preview} />
  <Choices {draft} differing={summary?.differing ?? 0} />
{/if}

<style>
  .bar {
    position: sticky;
    top: 0;
    z-index: 2;
    padding-block: 10px;
    overflow: visible;
  }
  /* Floats, so that a quick change does not make the page jump. */
  .late {
    position: fixed;
    right: 24px;
    bottom: 24px;
    z-index: 3;
  }
</style>
