<script lang="ts">
  import { DEFAULT_SCALE } from '#shared/domain/scale';
  import { mainTrait, traitOf } from '../../client/project';
  import { call, session } from '../../client/session.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import ScaleField from '../../components/ScaleField.svelte';
  import TraitSelect from '../../components/TraitSelect.svelte';
  import { unsaved } from '../../shell/unsaved';
  import TraitEditor from './TraitEditor.svelte';

  let { chosen }: { chosen?: string } = $props();
  let added = $state<{ name: string; scale: typeof DEFAULT_SCALE }>();
  const { traits } = $derived(session.overview);
  const trait = $derived(traitOf(chosen) ?? mainTrait());

  async function add() {
    chosen = (await call('setup.trait', added!)).trait;
  }
</script>

<div class="row">
  <TraitSelect bind:trait={() => trait?.key, (key) => unsaved.allowsLeaving() && (chosen = key)} />
  {#if !trait}<p class="soft">
      The first import brings its own traits, or else adds organization. You can also add one now.
    </p>{/if}
  <button
    class="push"
    onclick={() =>
      (added = { name: traits.length ? '' : 'organization', scale: { ...DEFAULT_SCALE } })}
  >
    Add a trait
  </button>
</div>

{#if trait}{#key trait.key}<TraitEditor {trait} />{/key}{/if}

{#if added}
  <Dialog title="Add a trait" action="Add" onsubmit={add} onclose={() => (added = undefined)}>
    <label class="field">Name <input bind:value={added.name} required /></label>
    <ScaleField bind:scale={added.scale} />
  </Dialog>
{/if}
