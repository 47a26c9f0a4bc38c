<script lang="ts">
  import type { UnitKind } from '#shared/domain/layout';
  import type { Label } from '#shared/domain/rows';
  import { activeLabels, labelById } from '#shared/domain/scheme';
  import { capitalised, listOf } from '#shared/domain/words';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import SavingForm from '../../components/SavingForm.svelte';

  interface Draft {
    labels: (Omit<Label, 'id'> & { id?: string })[];
    remap: Record<string, string>;
  }

  let { kind }: { kind: UnitKind } = $props();
  const scheme = $derived(session.overview.schemes[kind]);
  const stored: Draft = $derived({ labels: activeLabels(scheme), remap: {} });
  const retired = $derived(scheme.labels.filter(({ mergedInto }) => mergedInto));

  const save = (draft: Draft) => attempt(call('setup.scheme', { kind, ...draft }), 'Saved.');
</script>

<SavingForm title="{capitalised(kind)} labels" {stored} onsave={save}>
  {#snippet children(draft)}
    <div class="labels">
      {#each draft.labels as label, index (label)}
        <input type="color" aria-label="Colour of {label.name}" bind:value={label.colour} />
        <input
          class="letter"
          aria-label="Letter of {label.name}"
          maxlength="1"
          required
          bind:value={label.letter}
        />
        <input aria-label="Name" placeholder="Name" required bind:value={label.name} />
        <input
          aria-label="Definition of {label.name}"
          placeholder="Definition"
          bind:value={label.definition}
        />
        <button
          type="button"
          class="link"
          aria-label="Remove {label.name}"
          onclick={() => draft.labels.splice(index, 1)}
        >
          Remove
        </button>
      {/each}
    </div>
    <p>
      <button
        type="button"
        class="link"
        onclick={() =>
          draft.labels.push({ letter: '', name: '', definition: '', colour: '#5b6470' })}
      >
        Add a label
      </button>
    </p>
    {#each activeLabels(scheme).filter(({ id }) => !draft.labels.some((kept) => kept.id === id)) as { id, name } (id)}
      <label class="row">
        What was labelled {name} will read as
        <select required bind:value={draft.remap[id]}>
          <option value={undefined} disabled>Choose a label</option>
          {#each draft.labels as { letter, name }, at (at)}<option value={letter}>
              {name}
            </option>{/each}
        </select>
      </label>
    {/each}
    {#if retired.length}
      <p class="soft small">
        Remapped: {listOf(
          retired.map(({ id, name }) => `${name} reads as ${labelById(scheme, id).name}`),
        )}. The original judgments are kept.
      </p>
    {/if}
  {/snippet}
</SavingForm>

<style>
  .labels {
    display: grid;
    grid-template-columns: 30px 38px minmax(90px, 150px) minmax(120px, 1fr) auto;
    align-items: center;
    gap: 6px 8px;
  }

  [type='color'] {
    width: 30px;
    height: 30px;
    padding: 0;
    border: 0;
    background: none;
  }

  .letter {
    text-align: center;
    text-transform: uppercase;
  }
</style>
