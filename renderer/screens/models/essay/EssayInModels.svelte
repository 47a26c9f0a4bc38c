<!-- One essay as the models see it. -->
<script lang="ts">
  import { formatScore } from '#shared/domain/scale';
  import { decimal } from '#shared/domain/words';
  import { MODEL_FLAGS, type ModelFlag } from '#shared/learning/combined/wording';
  import { omit } from 'es-toolkit';
  import { Query } from '../../../client/query.svelte';
  import Callout from '../../../components/Callout.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Page from '../../../components/Page.svelte';
  import RevealNotice from '../../../components/RevealNotice.svelte';
  import Tabs from '../../../components/Tabs.svelte';
  import TraitSelect from '../../../components/TraitSelect.svelte';
  import { navigation } from '../../../shell/navigation.svelte';
  import StyleProfile from '../style/StyleProfile.svelte';
  import NearestEssays from './NearestEssays.svelte';
  import Reasons from './Reasons.svelte';

  let { essay, trait: firstTrait }: { essay: string; trait?: string } = $props();

  const TABS = { reasons: 'Reasons', nearest: 'Nearest essays', style: 'Style profile' };
  const view = navigation.remembered<{ tab?: keyof typeof TABS; trait?: string; reveal: boolean }>(
    'essay',
    {
      reveal: false,
    },
  );
  const trait = $derived(view.trait ?? firstTrait);
  const query = new Query('models.essay', () => ({ essay, trait, reveal: view.reveal }));
  const explanation = new Query('duties.explain', () => ({ essay, trait, reveal: view.reveal }));
  const hasReasons = $derived(query.value?.model?.system === 'combined');
  const tabs = $derived((hasReasons ? TABS : omit(TABS, ['reasons'])) as typeof TABS);
  const tab = $derived(
    view.tab && view.tab in tabs ? view.tab : hasReasons ? 'reasons' : 'nearest',
  );
</script>

<Page title={query.value?.title ?? 'Essay'} subtitle="As the models see it">
  {#snippet actions()}
    <TraitSelect bind:trait={() => trait, (key) => (view.trait = key)} />
    <button onclick={() => navigation.go('essay', { essay })}>Read it</button>
  {/snippet}
  <Loaded {query}>
    {#snippet children(seen)}
      {#if seen.withheld === 'queued'}
        <RevealNotice essays={1} onreveal={() => (view.reveal = true)} />
      {:else if seen.withheld}
        <Callout>
          This essay is yours to read. What the models make of it appears once you submit it.
        </Callout>
      {:else}
        {#if seen.model}
          {const { system, score, raw, low, high, flags, trainedOn } = $derived(seen.model)}
          <section class="card row" aria-label="The model’s score">
            <strong class="score">{formatScore(score)}</strong>
            <p>
              The score of the current model, {system}, from a best guess of {decimal(raw)}. A
              person would probably give {decimal(low, 1)} to {decimal(high, 1)}.
              {#if system === 'combined'}<br /><span class="soft">
                  Best guesses keep near the average, so each is moved away from it and then
                  rounded.
                </span>{/if}
              {#if trainedOn}<br /><span class="soft">
                  It learned from this essay’s gold score, so this is no second opinion.
                </span>{/if}
            </p>
          </section>
          {#if flags.length}
            <Callout tone="warn">
              <strong>Do not rely on this score.</strong>
              {flags.map((flag) => MODEL_FLAGS[flag as ModelFlag]).join(' ')}
            </Callout>
          {/if}
        {/if}
        <Tabs {tabs} bind:current={() => tab, (chosen) => (view.tab = chosen)} />
        {#if tab === 'reasons'}
          {#if explanation.value}<Reasons explained={explanation.value} />
          {:else}<p class="soft">{explanation.error?.message ?? 'Finding the reasons…'}</p>{/if}
        {:else if tab === 'nearest'}
          <NearestEssays essay={seen} />
        {:else}
          <div class="card"><StyleProfile {essay} /></div>
        {/if}
      {/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  .score {
    font-size: 26px;
  }

  p {
    flex: 1;
  }
</style>
