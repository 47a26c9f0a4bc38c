<!-- The frame of the screens that come before a project's own. -->
<script lang="ts">
  import icon from '#resources/icon.svg';
  import type { Snippet } from 'svelte';

  let { title, lead, children }: { title: string; lead: string; children: Snippet } = $props();
</script>

<main class="stack">
  <header class="row">
    <img src={icon} alt="" width="40" height="40" />
    <h1>{title}</h1>
  </header>
  <p class="soft">{lead}</p>
  {@render children()}
</main>

<style>
  main {
    gap: 18px;
    max-width: 640px;
    margin: 0 auto;
    padding: 10vh 24px 40px;
  }

  h1 {
    font-size: 26px;
  }

  p {
    font-size: 15px;
  }
</style>
