<script lang="ts">
  import { capitalised } from '#shared/domain/words';
  import { Query } from '../../../client/query.svelte';
  import { session } from '../../../client/session.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Page from '../../../components/Page.svelte';
  import { runTitle, when } from '../words';
  import RunActions from './RunActions.svelte';
  import RunReport from './RunReport.svelte';

  let { run: key }: { run: string } = $props();
  const query = new Query('runs.get', () => ({ run: key }));
  const run = $derived(query.value);
  const trait = $derived(session.overview.traits.find(({ key }) => key === run?.trait)?.name ?? '');
</script>

<Page
  title={run ? runTitle(run) : 'Run'}
  subtitle={run && `${capitalised(trait)}, ${when(run.time)}`}
>
  {#snippet actions()}
    {#if run && session.may('lead')}<RunActions {run} />{/if}
  {/snippet}
  <Loaded {query}>
    {#snippet children(run)}<RunReport {run} />{/snippet}
  </Loaded>
</Page>
