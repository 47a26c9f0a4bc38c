<script lang="ts">
  import type { ModelsOverview } from '#shared/api/models';
  import { count } from '#shared/domain/words';
  import { shortfall, SYSTEMS } from '#shared/learning/catalogue';
  import { EVALUATION_ARMS } from '#shared/learning/evaluation/dataset';
  import { describeLeftOut } from '#shared/learning/evaluation/report';
  import { SPLIT_NAMES, SPLITS } from '#shared/learning/evaluation/splits';
  import { maxBy } from 'es-toolkit';
  import { isRunning } from '../../client/project';
  import { call } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import Callout from '../../components/Callout.svelte';
  import JobProgress from '../../components/JobProgress.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import { modelChoices } from './choices';
  import DataFields from './DataFields.svelte';
  import SystemPicker from './SystemPicker.svelte';

  let { overview }: { overview: ModelsOverview } = $props();
  const { trait, scored, trainable, leftOut, splitProblems, defaultSplit } = $derived(overview);

  const choices = modelChoices();
  const systems = $derived(SYSTEMS.filter(({ name }) => choices.systems.includes(name)));
  const split = $derived(
    choices.split && !splitProblems[choices.split] ? choices.split : defaultSplit,
  );
  const neediest = $derived(maxBy(systems, ({ needs }) => needs));
  const problem = $derived(
    neediest ? shortfall(neediest, trainable) : 'Choose at least one system.',
  );
  const isBusy = $derived(isRunning('evaluate'));

  async function run(event: SubmitEvent) {
    event.preventDefault();
    const { arm, perSet, curve, parts } = choices;
    const visit = navigation.current;
    const done = await attempt(
      call('runs.evaluate', {
        ...{ trait, split, arm, perSet, curve },
        systems: systems.map(({ name }) => name),
        families: parts,
        featureGroups: parts && systems.some(({ name }) => name.startsWith('Rl')),
        subsequences: systems.some(({ family }) => family === 'organization'),
      }),
      'The run is finished and kept.',
    );
    if (done && navigation.current === visit) navigation.go('run', { run: done.value.key });
  }
</script>

<form class="card stack" aria-label="New experiment" onsubmit={run}>
  <h2>New experiment</h2>
  <p class="soft">
    Each system is trained on some of the {count(scored, 'scored essay')} and tested on the others.
    {describeLeftOut(leftOut)}
  </p>
  <SystemPicker bind:chosen={choices.systems} />
  <div class="row">
    <label class="field">
      Split
      <select bind:value={() => split, (value) => (choices.split = value)}>
        {#each SPLITS as value (value)}
          <option {value} disabled={!!splitProblems[value]} title={splitProblems[value]}>
            {SPLIT_NAMES[value]}
          </option>
        {/each}
      </select>
    </label>
    <DataFields arms={EVALUATION_ARMS} bind:arm={choices.arm} bind:perSet={choices.perSet} />
  </div>
  <div class="row">
    <label><input type="checkbox" bind:checked={choices.curve} /> Learning curve</label>
    <label>
      <input type="checkbox" bind:checked={choices.parts} /> What each group of features adds
    </label>
    <button class="primary push" disabled={!!problem || isBusy}>
      Run {count(systems.length, 'system')}
    </button>
  </div>
  {#if problem}<Callout>{problem}</Callout>{/if}
</form>
<JobProgress kind="evaluate" />
