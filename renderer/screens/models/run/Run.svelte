<script lang="ts">
  import { capitalised } from '#shared/domain/words';
  import { dateAndTime } from '../../../client/dates';
  import { traitOf } from '../../../client/project';
  import { Query } from '../../../client/query.svelte';
  import { session } from '../../../client/session.svelte';
  import Loaded from '../../../components/Loaded.svelte';
  import Page from '../../../components/Page.svelte';
  import { runTitle } from '../words';
  import RunActions from './RunActions.svelte';
  import RunReport from './RunReport.svelte';

  let { run: key }: { run: string } = $props();
  const query = new Query('runs.get', () => ({ run: key }));
  const run = $derived(query.value);
  const trait = $derived(traitOf(run?.trait)?.name ?? '');
</script>

<Page
  title={run ? runTitle(run) : 'Run'}
  subtitle={run && `${capitalised(trait)}, ${dateAndTime(run.time)}`}
>
  {#snippet actions()}
    {#if run && session.may('lead')}<RunActions {run} />{/if}
  {/snippet}
  <Loaded {query}>
    {#snippet children(run)}<RunReport {run} />{/snippet}
  </Loaded>
</Page>
