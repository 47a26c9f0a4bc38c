<!-- A run's table, then the plots of whichever system is chosen in it. -->
<script lang="ts">
  import type { RunView } from '#shared/api/runs';
  import type { InputOf } from '#shared/api/table';
  import { UNIT_KINDS } from '#shared/domain/layout';
  import { count } from '#shared/domain/words';
  import { ARM_NAMES } from '#shared/learning/evaluation/dataset';
  import { describeLeftOut } from '#shared/learning/evaluation/report';
  import { SPLIT_NAMES } from '#shared/learning/evaluation/splits';
  import { minBy } from 'es-toolkit';
  import { saveFile } from '../../../client/files';
  import { Query } from '../../../client/query.svelte';
  import { call } from '../../../client/session.svelte';
  import { attempt } from '../../../client/toasts.svelte';
  import Callout from '../../../components/Callout.svelte';
  import ConfusionMatrix from '../../../components/ConfusionMatrix.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import RevealNotice from '../../../components/RevealNotice.svelte';
  import SaveButton from '../../../components/SaveButton.svelte';
  import { navigation } from '../../../shell/navigation.svelte';

  import FamilyTable from '../style/FamilyTable.svelte';
  import Curve from './Curve.svelte';
  import FeatureGroups from './FeatureGroups.svelte';
  import FitnessCard from './FitnessCard.svelte';
  import Reading from './Reading.svelte';
  import ResultTable from './ResultTable.svelte';
  import Scatter from './Scatter.svelte';
  import Subsequences from './Subsequences.svelte';

  let { run }: { run: RunView } = $props();
  const { results, parts } = $derived(run);

  const EXPORTS = [
    ['csv', 'CSV'],
    ['markdown', 'Markdown'],
    ['latex', 'LaTeX'],
    ['predictions', 'Each essay’s prediction'],
  ] as const;

  const view = navigation.remembered<{ system?: string; part: number }>('run', { part: 0 });
  const best = $derived(
    minBy(
      run.systems.filter(({ system }) => system !== 'Avg'),
      ({ s3 }) => s3,
    ),
  );
  const system = $derived(view.system ?? best?.system ?? 'Avg');
  const plots = new Query('runs.plots', () => ({ run: run.key, system, part: view.part }));
  let details: HTMLElement;

  function select(name: string, set?: string | null) {
    view.system = name;
    const part = parts.findIndex((each) => each.set === set);
    if (set && part >= 0) view.part = part;
    details.scrollIntoView({ behavior: 'smooth' });
  }

  let revealable = $state(0);

  async function exportAs(format: (typeof EXPORTS)[number][0], reveal = false) {
    const file = await call('runs.export', { run: run.key, format, reveal });
    revealable = file.revealable ?? 0;
    return file;
  }

  const showEssays = (title: string, essays: string[]) =>
    navigation.showEssays(title, essays, run.trait);

  const showHaving = (part?: number) => (title: string, having: InputOf<'runs.essays'>['having']) =>
    attempt(
      call('runs.essays', { run: run.key, part, having }).then((keys) => showEssays(title, keys)),
    );
</script>

{#if run.stale}<Callout tone="warn">
    The gold scores or labels have changed since this run.
  </Callout>{/if}
<section class="card stack" aria-label="Results">
  <div class="row">
    <h2>Results</h2>
    <span class="row push" role="group" aria-label="Save as">
      <span class="soft">Save</span>
      {#each EXPORTS as [format, title] (format)}
        <SaveButton label={title} make={() => exportAs(format)} />
      {/each}
    </span>
  </div>
  <RevealNotice
    essays={revealable}
    action="Save again with them"
    onreveal={() => attempt(exportAs('predictions', true).then(saveFile))}
  />
  <p class="soft">
    {SPLIT_NAMES[run.split]}, on {count(run.essays, 'essay')}. {ARM_NAMES[run.arm]}. {describeLeftOut(
      run.leftOut,
    )}
  </p>
  <ResultTable {run} selected={system} onselect={select} />
</section>

<div class="row" bind:this={details}>
  <h2>A closer look at</h2>
  <select aria-label="System" bind:value={() => system, (name) => (view.system = name)}>
    {#each results.systems as { system } (system)}<option>{system}</option>{/each}
  </select>
  {#if parts.length > 1}
    <select aria-label="Set" bind:value={view.part}>
      {#each parts as { set }, at (at)}<option value={at}>
          {set ? `Set ${set}` : 'The other essays'}
        </option>{/each}
    </select>
  {/if}
</div>
<Reading {results} {system} />
<Loaded query={plots}>
  {#snippet children(plots)}
    <div class="columns" style:--column="max(400px, 40%)">
      <Scatter {plots} onselect={showEssays} />
      <ConfusionMatrix matrix={plots.matrix} onselect={showEssays} />
    </div>
  {/snippet}
</Loaded>
<FitnessCard run={run.key} {system} part={view.part} onselect={showHaving(view.part)} />
<div class="columns" style:--column="max(400px, 40%)">
  {#if results.systems.some((result) => result.system === system && result.curve)}
    <Curve systems={results.systems} selected={system} />
  {/if}
  <FeatureGroups systems={results.systems} onselect={select} />
  {#each UNIT_KINDS as kind (kind)}
    <Subsequences
      {kind}
      telling={results.telling?.subsequences ?? []}
      onselect={showHaving(results.telling?.part)}
    />
  {/each}
</div>
<FamilyTable systems={results.systems} onselect={select} />
