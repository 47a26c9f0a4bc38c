<script lang="ts">
  import { session } from '../../client/session.svelte';
  import Page from '../../components/Page.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import Batches from './Batches.svelte';
  import { suspectChoices } from './choices';
  import Review from './Review.svelte';
  import { Round } from './round.svelte';
  import SuspectTable from './SuspectTable.svelte';

  const choices = suspectChoices();
  const tabs = $derived({
    scores: 'Scores',
    ...(session.overview.settings.labelling && { labels: 'Labels' }),
    rereading: 'Blind re-reading',
  });
</script>

{#if choices.round}
  <Review
    round={choices.round}
    reveal={choices.reveal}
    onclose={() => (choices.round = undefined)}
  />
{:else}
  <Page title="Suspects" subtitle="Gold scores and labels that may be wrong">
    {#snippet actions()}
      {#if choices.tab === 'scores'}<TraitSelect bind:trait={choices.trait} />{/if}
      <button onclick={() => navigation.go('versions', { trait: choices.trait })}>
        See what the changes did
      </button>
    {/snippet}
    <Tabs {tabs} bind:current={choices.tab} />
    {#if choices.tab === 'rereading'}
      <Batches />
    {:else}
      {#key `${choices.tab} ${choices.trait}`}
        <SuspectTable
          kind={choices.tab}
          onreview={(suspects, at) => (choices.round = new Round(suspects, at))}
        />
      {/key}
    {/if}
  </Page>
{/if}
