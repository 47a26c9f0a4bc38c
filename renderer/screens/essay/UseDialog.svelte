<script lang="ts">
  import type { EssayDetail } from '#shared/api/essays';
  import { ESSAY_USES, type EssayUse } from '#shared/domain/rows';
  import { untrack } from 'svelte';
  import { call } from '../../client/session.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import { USE_NAMES } from '../essays/filters';

  let { essay, onclose }: { essay: EssayDetail; onclose(): void } = $props();
  const before = untrack(() => essay);
  let use = $state(before.use);
  let reason = $state(before.use === 'corpus' ? '' : (before.judgments?.gold[0]?.reason ?? ''));

  const MEANINGS: Record<EssayUse, string> = {
    corpus: 'Read and measured like the rest.',
    anchor: 'An example of its score, which readers can open beside any essay.',
    practice: 'Every reader scores it first, and then sees how they compare.',
    check: 'Slipped unseen into every reader’s queue, to see that they stay on track.',
  };
</script>

<Dialog
  title="Use of {essay.title}"
  action="Save"
  onsubmit={() => call('essays.setUse', { essay: essay.key, use, reason })}
  {onclose}
>
  {#each ESSAY_USES as value (value)}
    <label>
      <input type="radio" name="use" {value} bind:group={use} />
      {USE_NAMES[value]} <small>{MEANINGS[value]}</small>
    </label>
  {/each}
  {#if use === 'anchor' || use === 'practice'}
    <label class="field">
      Why it has this score, for readers to see <textarea rows="3" bind:value={reason}></textarea>
    </label>
  {/if}
  {#if use !== 'corpus'}
    <p class="soft small">
      Its gold score becomes its known score, and it is left out of the agreement figures.
    </p>
  {/if}
</Dialog>
