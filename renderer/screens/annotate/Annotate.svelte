<script lang="ts">
  import Page from '../../components/Page.svelte';

  let {
    selection,
    trait,
    essay,
    showKeys,
  }: {
    selection?: { title: string; keys: readonly string[] };
    trait?: string;
    essay?: string;
    showKeys?: boolean;
  } = $props();
</script>

<Page title={selection?.title ?? 'Essays'}>{trait}{essay}{showKeys}</Page>
