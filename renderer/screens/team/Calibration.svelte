<script lang="ts">
  import type { Board } from '#shared/api/team';
  import { count } from '#shared/domain/words';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import PercentField from '../../components/PercentField.svelte';
  import SavingForm from '../../components/SavingForm.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import KnownEssaysDialog from '../setup/KnownEssaysDialog.svelte';

  let { uses }: { uses: Board['uses'] } = $props();
  let choosing = $state<'practice' | 'check'>();

  const KINDS = [
    ['practice', 'Readers score these first, with feedback after each.'],
    ['check', 'These are slipped unseen into every queue.'],
  ] as const;
</script>

<SavingForm
  title="Calibration"
  stored={session.overview.settings.calibration}
  onsave={(calibration) => attempt(call('setup.settings', { calibration }))}
>
  {#snippet children(draft)}
    {#each KINDS as [use, meaning] (use)}
      <div class="row kind">
        <p>
          {#if uses[use]}
            <button type="button" class="link" onclick={() => navigation.go('essays', { use })}>
              {count(uses[use], `${use} essay`)}
            </button>
          {:else}No {use} essays{/if}
          <small>{meaning}</small>
        </p>
        <button
          type="button"
          class="push"
          aria-label="Choose {use} essays"
          onclick={() => (choosing = use)}
        >
          Choose…
        </button>
      </div>
    {/each}
    <label class="row">
      Close means within <input type="number" min="0" required bind:value={draft.withinSteps} />
      {draft.withinSteps === 1 ? 'step' : 'steps'} of the scale
    </label>
    <label class="row">
      Practice is passed with <PercentField bind:share={draft.share} /> of scores close
    </label>
    <label>
      <input type="checkbox" bind:checked={draft.required} /> Readers get no other essays until they pass
    </label>
  {/snippet}
</SavingForm>

{#if choosing}<KnownEssaysDialog use={choosing} onclose={() => (choosing = undefined)} />{/if}

<style>
  .kind {
    flex-wrap: nowrap;
  }
</style>
