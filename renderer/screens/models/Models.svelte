<script lang="ts">
  import { Query } from '../../client/query.svelte';
  import { session } from '../../client/session.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';
  import { modelChoices } from './choices';
  import CurrentModel from './CurrentModel.svelte';
  import Duties from './duties/Duties.svelte';
  import ExperimentForm from './ExperimentForm.svelte';
  import RunList from './RunList.svelte';
  import NormsPanel from './style/NormsPanel.svelte';

  const choices = modelChoices();
  const query = new Query('models.overview', () => ({ trait: choices.trait }));
  const tabs = $derived({
    current: 'Current model',
    duties: 'Second reader',
    experiments: 'Experiments',
    ...(session.may('lead') && { norms: 'Word norms' }),
  });
</script>

<Page title="Models" subtitle="Scorers that learn from the gold scores">
  {#snippet actions()}<TraitSelect bind:trait={choices.trait} />{/snippet}
  <Tabs {tabs} bind:current={choices.tab} />
  <Loaded {query}>
    {#snippet children(overview)}
      {#key overview.trait}
        {#if choices.tab === 'current'}
          <CurrentModel {overview} />
        {:else if choices.tab === 'duties'}
          <Duties trait={overview.trait} />
        {:else if choices.tab === 'experiments'}
          {#if session.may('lead')}<ExperimentForm {overview} />{/if}
          <RunList trait={overview.trait} />
        {:else}
          <NormsPanel />
        {/if}
      {/key}
    {/snippet}
  </Loaded>
</Page>
