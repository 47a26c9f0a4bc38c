<script lang="ts">
  import { session } from '../../client/session.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Page from '../../components/Page.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import Confusion from './Confusion.svelte';
  import Learning from './Learning.svelte';
  import Rules from './Rules.svelte';

  const TABS = { learning: 'Learning', rules: 'Rules', confusion: 'Rules against gold' };
  const shown = navigation.remembered('labeller', { tab: 'learning' as keyof typeof TABS });
</script>

<Page title="Labeller" subtitle="Where suggested labels come from">
  {#if session.overview.settings.labelling}
    <Tabs tabs={TABS} bind:current={shown.tab} />
    {#if shown.tab === 'learning'}<Learning />
    {:else if shown.tab === 'rules'}<Rules />
    {:else}<Confusion />{/if}
  {:else}
    <EmptyState title="This project wants scores only">
      A lead can turn labels on under “Rubric and labels”. Corrections then teach the labeller.
    </EmptyState>
  {/if}
</Page>
