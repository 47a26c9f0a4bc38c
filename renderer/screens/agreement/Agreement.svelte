<script lang="ts">
  import { partTitle } from '#shared/agreement/views';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import ReadButton from '../../components/ReadButton.svelte';
  import SaveButton from '../../components/SaveButton.svelte';
  import SetSelect from '../../components/SetSelect.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';
  import { describeLeftOut } from '#shared/agreement/selection';
  import { navigation } from '../../shell/navigation.svelte';
  import FairScores from './FairScores.svelte';
  import { firstChoices, setAgreementView } from './choices';
  import Findings from './Findings.svelte';
  import Labels from './Labels.svelte';
  import OnlyReaders from './OnlyReaders.svelte';
  import RatingsButton from './RatingsButton.svelte';
  import Readers from './Readers.svelte';
  import Scores from './Scores.svelte';

  const choices = navigation.remembered('agreement', firstChoices());
  const { showEssays } = setAgreementView({
    choices,
    showEssays: (title, essays) => navigation.showEssays(title, essays, choices.trait),
  });
  const scope = $derived({ set: choices.set, readers: choices.readers });
  const { labelling } = $derived(session.overview.settings);
  const MANY_ESSAYS = 3000;
  /** A large project shows its main figures first, and the rest as they come. */
  let isFirstLook = $state(session.overview.counts.essays > MANY_ESSAYS);
  const scores = new Query('agreement.scores', () => ({
    trait: choices.trait,
    ...scope,
    brief: isFirstLook,
  }));
  $effect(() => {
    if (scores.value) isFirstLook = false;
  });
  const brief = $derived(choices.tab === 'scores' || choices.tab === 'readers');
  const labels = new Query('agreement.labels', () =>
    isFirstLook ? undefined : { ...scope, brief },
  );
  const labelFindings = $derived(labels.value?.flatMap(({ findings }) => findings) ?? []);
  const hasLabels = $derived(labels.value?.some(({ overall }) => overall.units));
  const tabs = $derived({
    scores: 'Scores',
    readers: 'Readers',
    ...(labelling && { paragraph: 'Paragraph labels', sentence: 'Sentence labels' }),
  });
</script>

<Page title="Agreement" subtitle={scores.loading && scores.value ? 'Measuring…' : undefined}>
  {#snippet actions()}
    <TraitSelect bind:trait={choices.trait} />
    <SetSelect bind:set={choices.set} />
    {#if session.may('lead')}<SaveButton
        label="Save report"
        make={() => call('agreement.report', { trait: choices.trait, ...scope })}
      />{/if}
  {/snippet}

  <OnlyReaders />

  <Loaded query={scores}>
    {#snippet children({ trait, parts, leftOut, waiting })}
      {const part = $derived(parts[choices.part] ?? parts[0])}
      {#if part.overall.essays.length === 0 && !hasLabels}
        <EmptyState title="No shared essays yet">
          Agreement shows here once two people have each submitted a score for the same essay,
          without seeing the other’s. {leftOut.essays
            ? describeLeftOut(leftOut)
            : 'Start by importing some essays.'}
          {#snippet actions()}
            <ReadButton />
            {#if session.may('lead')}<button onclick={() => navigation.start('team')}>
                Add readers
              </button>{/if}
          {/snippet}
        </EmptyState>
      {:else}
        {#if parts.length > 1}
          <label class="row">
            These sets have different scales, so each scale is measured apart:
            <select bind:value={choices.part}>
              {#each parts as each, at (at)}<option value={at}>
                  {partTitle(trait, each, parts.length)}
                </option>{/each}
            </select>
          </label>
        {/if}
        <Findings
          findings={[...part.findings, ...waiting, ...labelFindings]}
          onselect={showEssays}
        />
        <Tabs {tabs} bind:current={choices.tab} />
        {#if choices.tab === 'scores'}
          <Scores {part} {leftOut} />
        {:else if choices.tab === 'readers'}
          <Readers {part}><FairScores /></Readers>
        {:else}
          <Loaded query={labels}>
            {#snippet children(results)}
              {#each results.filter(({ kind }) => kind === choices.tab) as result (result.kind)}<Labels
                  {result}
                />{/each}
            {/snippet}
          </Loaded>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
  {#if !session.isGuest}<div class="soft">
      Scores from elsewhere, without their essays? <RatingsButton />
    </div>{/if}
</Page>
