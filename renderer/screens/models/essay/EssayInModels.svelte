<!-- One essay as the models see it. -->
<script lang="ts">
  import { formatScore } from '#shared/domain/scale';
  import { decimal } from '#shared/domain/words';
  import { Query } from '../../../client/query.svelte';
  import Callout from '../../../components/Callout.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Page from '../../../components/Page.svelte';
  import RevealNotice from '../../../components/RevealNotice.svelte';
  import Tabs from '../../../components/Tabs.svelte';
  import TraitSelect from '../../../components/TraitSelect.svelte';
  import { navigation } from '../../../shell/navigation.svelte';
  import StyleProfile from '../style/StyleProfile.svelte';
  import { flagWords } from '../words';
  import NearestEssays from './NearestEssays.svelte';

  let { essay, trait: firstTrait }: { essay: string; trait?: string } = $props();

  const TABS = { nearest: 'Nearest essays', style: 'Style profile' };
  const view = navigation.remembered<{ tab: keyof typeof TABS; trait?: string; reveal: boolean }>(
    'essay',
    {
      tab: 'nearest',
      reveal: false,
    },
  );
  const trait = $derived(view.trait ?? firstTrait);
  const query = new Query('models.essay', () => ({ essay, trait, reveal: view.reveal }));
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
              The score of the current model, {system} ({decimal(raw)} before rounding). A person would
              probably give {decimal(low, 1)} to {decimal(high, 1)}.
              {#if trainedOn}<br /><span class="soft">
                  It learned from this essay’s gold score, so this is no second opinion.
                </span>{/if}
            </p>
            {#each flags as flag (flag)}<span class="tag warn">{flagWords(flag)}</span>{/each}
          </section>
        {/if}
        <Tabs tabs={TABS} bind:current={view.tab} />
        {#if view.tab === 'nearest'}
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
