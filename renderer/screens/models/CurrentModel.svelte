<script lang="ts">
  import type { ModelsOverview } from '#shared/api/models';
  import { count } from '#shared/domain/words';
  import { describeLeftOut } from '#shared/learning/evaluation/report';
  import { SPLIT_NAMES } from '#shared/learning/evaluation/splits';
  import { dateAndTime } from '../../client/dates';
  import { fileInputs } from '../../client/files';
  import { isRunning } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import FileButton from '../../components/FileButton.svelte';
  import JobProgress from '../../components/JobProgress.svelte';
  import SaveButton from '../../components/SaveButton.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import Reading from './run/Reading.svelte';
  import ResultTable from './run/ResultTable.svelte';
  import TrainForm from './TrainForm.svelte';
  import UnscoredEssays from './UnscoredEssays.svelte';

  let { overview }: { overview: ModelsOverview } = $props();
  const { current, scored, leftOut, trait } = $derived(overview);
  const measured = new Query('runs.get', () => (current?.run ? { run: current.run } : undefined));
  const run = $derived(measured.value?.key === current?.run ? measured.value : undefined);

  async function load(chosen: File[]) {
    const [file] = await fileInputs(chosen);
    await attempt(call('models.load', { trait, file }), 'It is now the current model.');
  }
</script>

<section class="card stack" aria-label="Current model">
  <div class="row">
    <h2>{current ? `Current model: ${current.system}` : 'No model yet'}</h2>
    {#if current?.trained}
      <span class={['tag', current.stale ? 'warn' : 'good']}>
        {current.stale ? 'Out of date' : 'Up to date'}
      </span>
    {/if}
    {#if isRunning('upkeep')}<span class="soft"> Learning in the background…</span>{/if}
    {#if session.may('lead')}
      <span class="row push">
        {#if current}<SaveButton
            label="Save to a file"
            title="It holds no student’s text."
            make={() => call('models.save', { trait })}
          />{/if}
        <FileButton label="Use a saved model…" onchoose={load} />
      </span>
    {/if}
  </div>
  <p class="soft">
    {#if current?.trained}
      Trained on {count(current.trained.essays, 'essay')}, {dateAndTime(current.trained.time)}.
      {describeLeftOut(current.trained.leftOut)}
      {#if current.stale}The gold scores or labels have changed since; {count(
          scored,
          'essay has',
          'essays have',
        )} a gold score now.{/if}
    {:else}
      {current
        ? `Loaded from ${current.file}, so it has not been measured on this project’s essays.`
        : 'A model learns from the gold scores and corrected labels, on this machine, and then scores the other essays.'}
      {count(scored, 'essay has', 'essays have')} a gold score.
      {#if scored}{describeLeftOut(leftOut)}{/if}
    {/if}
  </p>
  {#if session.may('lead')}<TrainForm {overview} />{/if}
</section>
<JobProgress kind="train" />

{#if current && run}
  <section class="card stack" aria-label="Accuracy">
    <div class="row">
      <h2>How well it scores</h2>
      <span class="soft">
        {SPLIT_NAMES[run.split]}{#if run.data !== current.trained?.data}, measured before its latest
          retraining{/if}
      </span>
      <button class="link push" onclick={() => navigation.go('run', { run: run.key })}>
        Plots and fitness for use
      </button>
    </div>
    <Reading results={run.results} system={current.system} />
    <ResultTable {run} />
  </section>
{/if}
{#if current}<UnscoredEssays {trait} />{/if}
