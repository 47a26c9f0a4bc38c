<!-- The way to Annotate, for a screen that waits for people's work. Shown if they have any to do. -->
<script lang="ts">
  import { session } from '../client/session.svelte';
  import { navigation } from '../shell/navigation.svelte';
</script>

{#if session.overview.counts.queue}
  <button class="primary" onclick={() => navigation.start('annotate')}>Start reading</button>
{/if}
