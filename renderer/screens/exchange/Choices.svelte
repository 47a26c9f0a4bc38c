<script lang="ts">
  import { DEFAULT_SCALE } from '#shared/domain/scale';
  import { count } from '#shared/domain/words';
  import { session } from '../../client/session.svelte';
  import ScaleField from '../../components/ScaleField.svelte';
  import type { Draft } from './draft.svelte';

  let { draft, differing }: { draft: Draft; differing: number } = $props();
  const { choices } = $derived(draft);

  const chosenScale = $derived(choices.scale);
  let scale = $derived.by(() => {
    const fields = $state({
      ...(chosenScale ?? session.overview.traits[0]?.scale ?? DEFAULT_SCALE),
    });
    return fields;
  });
</script>

<section class="card stack" aria-label="Choices">
  <div class="field" onchange={() => draft.choose(() => ({ scale: { ...scale } }))}>
    Scale
    <ScaleField bind:scale />
    <span class="soft small">For traits and sets that have no scores yet.</span>
  </div>
  <div class="row">
    <label class="field prompt">
      Prompt, for essays that bring none
      <textarea
        rows="1"
        value={choices.prompt ?? ''}
        onchange={({ currentTarget: { value } }) => draft.choose(() => ({ prompt: value }))}
      ></textarea>
    </label>
    <label class="field">
      Set, such as a class or a task
      <input
        value={choices.set ?? ''}
        onchange={({ currentTarget: { value } }) => draft.choose(() => ({ set: value }))}
      />
    </label>
  </div>
  <label>
    <input
      type="checkbox"
      checked={choices.whole !== true}
      onchange={({ currentTarget: { checked } }) => draft.choose(() => ({ whole: !checked }))}
    />
    Set name blocks, titles and works cited apart from the body
  </label>
  <label>
    <input
      type="checkbox"
      checked={choices.maskNames !== false}
      onchange={({ currentTarget: { checked } }) => draft.choose(() => ({ maskNames: checked }))}
    />
    Hide students’ names from readers
  </label>
  {#if differing}
    <label>
      <input
        type="checkbox"
        checked={choices.replace}
        onchange={({ currentTarget: { checked } }) => draft.choose(() => ({ replace: checked }))}
      />
      Replace the {count(differing, 'value')} that the project has otherwise
    </label>
  {/if}
</section>

<style>
  .prompt {
    flex: 1;
  }
</style>
