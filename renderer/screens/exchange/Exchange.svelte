<script lang="ts">
  import Page from '../../components/Page.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import Export from './Export.svelte';
  import Import from './Import.svelte';

  const view = navigation.remembered('exchange', { tab: 'import' as 'import' | 'export' });
</script>

<Page title="Import and export">
  <Tabs tabs={{ import: 'Import', export: 'Export' }} bind:current={view.tab} />
  <div class="stack" hidden={view.tab !== 'import'}><Import isShown={view.tab === 'import'} /></div>
  {#if view.tab === 'export'}<Export />{/if}
</Page>

<style>
  [hidden] {
    display: none;
  }
</style>
