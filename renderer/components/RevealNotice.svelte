<!-- For a lead who also reads: what is held back from them, and the way to see it all the same. -->
<script lang="ts">
  import { count } from '#shared/domain/words';
  import Callout from './Callout.svelte';

  interface Props {
    /** Open to them, and so theirs to see if they ask. */
    essays: number;
    /** Assigned or begun, and so not shown until they submit. */
    assigned?: number;
    action?: string;
    onreveal(): void;
  }

  let { essays, assigned, action = 'Show anyway', onreveal }: Props = $props();
</script>

{#if essays}
  <Callout>
    Scores are hidden for {count(essays, 'essay')} in your queue, so that you can read {essays === 1
      ? 'it'
      : 'them'} blind.
    <button class="link" onclick={onreveal}>{action}</button>: a score that you give after seeing
    another stays out of agreement.
  </Callout>
{/if}
{#if assigned}<Callout>Left out: {count(assigned, 'essay')} that you must read first.</Callout>{/if}
