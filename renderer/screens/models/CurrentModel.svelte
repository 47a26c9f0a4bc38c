<script lang="ts">
  import type { ModelsOverview } from '#shared/api/models';
  import { count } from '#shared/domain/words';
  import { describeLeftOut } from '#shared/learning/evaluation/report';
  import { SPLIT_NAMES } from '#shared/learning/evaluation/splits';
  import { Query } from '../../client/query.svelte';
  import { session } from '../../client/session.svelte';
  import JobProgress from '../../components/JobProgress.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import Reading from './run/Reading.svelte';
  import ResultTable from './run/ResultTable.svelte';
  import TrainForm from './TrainForm.svelte';
  import UnscoredEssays from './UnscoredEssays.svelte';
  import { when } from './words';

  let { overview }: { overview: ModelsOverview } = $props();
  const { current, scored, leftOut, trait } = $derived(overview);
  const measured = new Query('runs.get', () => (current?.run ? { run: current.run } : undefined));
  const run = $derived(measured.value?.key === current?.run ? measured.value : undefined);
</script>

<section class="card stack" aria-label="Current model">
  <div class="row">
    <h2>{current?.system ?? 'No model yet'}</h2>
    {#if current?.trained}
      <span class={['tag', current.stale ? 'warn' : 'good']}>
        {current.stale ? 'Out of date' : 'Up to date'}
      </span>
    {/if}
    {#if session.jobs.some(({ kind }) => kind === 'upkeep')}<span class="soft">
        Learning in the background…
      </span>{/if}
  </div>
  <p class="soft">
    {#if current?.trained}
      Trained on {count(current.trained.essays, 'essay')}, {when(current.trained.time)}.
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
