<!-- In place of a screen that has nothing to work on until there are essays. -->
<script lang="ts">
  import { session } from '../client/session.svelte';
  import EmptyState from '../components/EmptyState.svelte';
  import Page from '../components/Page.svelte';
  import { navigation } from './navigation.svelte';

  let { title, purpose }: { title: string; purpose: string } = $props();
</script>

<Page {title}>
  <EmptyState title="No essays yet">
    {purpose}
    {#snippet actions()}
      {#if session.may('lead')}<button class="primary" onclick={() => navigation.start('exchange')}>
          Import essays
        </button>{/if}
    {/snippet}
  </EmptyState>
</Page>
