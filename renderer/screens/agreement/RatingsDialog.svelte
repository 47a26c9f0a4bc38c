<!-- The agreement in a table of scores without texts. It needs no project and stores nothing. -->
<script lang="ts">
  import type { InputOf } from '#shared/api/table';
  import { DEFAULT_SCALE } from '#shared/domain/scale';
  import { listOf } from '#shared/domain/words';
  import { saveFile } from '../../client/files';
  import { Query } from '../../client/query.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import ScaleField from '../../components/ScaleField.svelte';
  import Tabs from '../../components/Tabs.svelte';
  import { firstChoices, setAgreementView } from './choices';
  import Findings from './Findings.svelte';
  import OnlyReaders from './OnlyReaders.svelte';
  import Readers from './Readers.svelte';
  import Scores from './Scores.svelte';

  let { file, onclose }: { file: InputOf<'agreement.table'>['file']; onclose(): void } = $props();

  const typed = $state({ scale: { ...DEFAULT_SCALE }, trait: '' });
  let asked = $state.raw($state.snapshot(typed));
  let listed = $state.raw<{ title: string; essays: string[] }>();
  const choices = $state(firstChoices());
  const { showEssays } = setAgreementView({
    choices,
    showEssays: (title, essays) => (listed = { title, essays }),
  });
  const query = new Query('agreement.table', () => ({
    file,
    scale: asked.scale,
    trait: asked.trait.trim() || undefined,
    readers: choices.readers,
  }));
</script>

<Dialog title="Agreement in {file.name}" width={1000} {onclose}>
  <div class="row" onchange={() => (asked = $state.snapshot(typed))}>
    <strong>Scale</strong>
    <ScaleField bind:scale={typed.scale} />
    <label class="row push">
      Trait <input placeholder="If it has several" bind:value={typed.trait} />
    </label>
  </div>
  <OnlyReaders />
  <Loaded {query}>
    {#snippet children({ parts: [part], leftOut, fairScores })}
      <Findings findings={part.findings} onselect={showEssays} />
      <Tabs tabs={{ scores: 'Scores', readers: 'Readers' }} bind:current={choices.tab} />
      {#if choices.tab === 'scores'}<Scores {part} {leftOut} />
      {:else}
        <Readers {part}>
          <p class="row">
            <button onclick={() => saveFile(fairScores)}>Save fair scores as CSV</button>
            <span class="soft">What the average reader would have given each essay.</span>
          </p>
        </Readers>
      {/if}
    {/snippet}
  </Loaded>
</Dialog>
{#if listed}
  <Dialog title={listed.title} onclose={() => (listed = undefined)}>
    <p>{listOf(listed.essays)}</p>
  </Dialog>
{/if}
