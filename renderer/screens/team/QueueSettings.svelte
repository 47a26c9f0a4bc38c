<script lang="ts">
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import PercentField from '../../components/PercentField.svelte';
  import SavingForm from '../../components/SavingForm.svelte';

  const QUEUES = [
    ['open', 'Everyone takes the next essay that lacks reads'],
    ['assigned', 'People read what is assigned to them, and any third reads'],
  ] as const;

  const { settings } = $derived(session.overview);
  const stored = $derived({
    queue: settings.queue,
    readsPerEssay: settings.readsPerEssay,
    unaidedShare: settings.unaidedShare,
  });
</script>

<SavingForm
  title="Who reads what"
  {stored}
  onsave={(draft) => attempt(call('setup.settings', draft))}
>
  {#snippet children(draft)}
    {#each QUEUES as [queue, words] (queue)}
      <label>
        <input
          type="radio"
          name="queue"
          checked={draft.queue === queue}
          onchange={() => (draft.queue = queue)}
        />
        {words}
      </label>
    {/each}
    {#if draft.queue === 'open'}
      <label class="row">
        Reads of each essay <input
          type="number"
          min="1"
          max="20"
          required
          bind:value={draft.readsPerEssay}
        />
      </label>
    {/if}
    {#if settings.labelling}
      <label class="row">
        No label suggestions on <PercentField bind:share={draft.unaidedShare} /> of the essays
      </label>
      <p class="soft small">
        Suggestions make readers look alike. Leaving them off some essays shows how far readers
        agree unaided.
      </p>
    {/if}
  {/snippet}
</SavingForm>
