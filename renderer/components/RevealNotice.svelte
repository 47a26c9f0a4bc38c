<!-- For a lead who also reads: what is held back from them, and the way to see it all the same. -->
<script lang="ts">
  import { count } from '#shared/domain/words';
  import Callout from './Callout.svelte';

  let { essays, onreveal }: { essays: number; onreveal(): void } = $props();
</script>

{#if essays}
  <Callout>
    Scores are hidden for {count(essays, 'essay')} in your queue, so that you can read {essays === 1
      ? 'it'
      : 'them'} blind.
    <button class="link" onclick={onreveal}>Show anyway</button>: a score that you give after seeing
    another stays out of agreement.
  </Callout>
{/if}
