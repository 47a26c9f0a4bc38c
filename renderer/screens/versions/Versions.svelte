<script lang="ts">
  import { untrack } from 'svelte';
  import { Query } from '../../client/query.svelte';
  import JobProgress from '../../components/JobProgress.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import ArmsForm from './ArmsForm.svelte';
  import Comparison from './Comparison.svelte';
  import StudyTable from './StudyTable.svelte';
  import VersionList from './VersionList.svelte';

  let { trait }: { trait?: string } = $props();

  const choices = navigation.remembered('versions', {
    tab: 'versions' as 'versions' | 'arms',
    trait: untrack(() => trait),
  });
  const versions = new Query('versions.list', () => ({}));
  const studies = new Query('studies.list', () => ({ trait: choices.trait }));
  const tabs = { versions: 'Two versions', arms: 'What the labels gained' };
</script>

{#snippet results()}
  <JobProgress kind="study" />
  {#each studies.value?.filter(({ kind }) => kind === choices.tab) ?? [] as study (study.key)}
    <StudyTable {study} />
  {/each}
{/snippet}

<Page title="Before and after" subtitle="What corrections changed, and what they gained">
  {#snippet actions()}<TraitSelect bind:trait={choices.trait} />{/snippet}
  <Tabs {tabs} bind:current={choices.tab} />
  {#if choices.tab === 'arms'}
    <ArmsForm trait={choices.trait} />
    {@render results()}
  {:else}
    <Loaded query={versions}>
      {#snippet children(list)}
        {#if list.length}<Comparison versions={list} trait={choices.trait} />{/if}
        {@render results()}
        <VersionList versions={list} />
      {/snippet}
    </Loaded>
  {/if}
</Page>
