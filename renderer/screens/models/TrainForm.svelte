<script lang="ts">
  import type { ModelsOverview } from '#shared/api/models';
  import { DEFAULT_SYSTEM, MAIN_SYSTEMS, shortfall, systemNamed } from '#shared/learning/catalogue';
  import { union } from 'es-toolkit';
  import { fileInputs, saveFile } from '../../client/files';
  import { ARMS, type Arm } from '#shared/learning/evaluation/dataset';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import Callout from '../../components/Callout.svelte';
  import DataFields from './DataFields.svelte';

  let { overview }: { overview: ModelsOverview } = $props();
  const { trait, current, trainable } = $derived(overview);

  // What the user has not chosen stays as the current model has it.
  const chosen = $state<{ system?: string; arm?: Arm; perSet?: boolean }>({});
  const info = $derived(systemNamed(chosen.system ?? current?.system ?? DEFAULT_SYSTEM));
  const arm = $derived(
    ARMS.find((arm) => arm === (chosen.arm ?? current?.trained?.arm)) ?? 'curated',
  );
  const perSet = $derived(chosen.perSet ?? current?.trained?.perSet ?? false);
  const problem = $derived(shortfall(info, trainable));
  const isBusy = $derived(session.jobs.some(({ kind }) => kind === 'train'));
  let picker: HTMLInputElement;

  function train(event: SubmitEvent) {
    event.preventDefault();
    void attempt(
      call('models.train', { trait, system: info.name, arm, perSet }),
      `${info.name} is trained.`,
    );
  }

  async function load() {
    const [file] = await fileInputs(picker.files ?? []);
    picker.value = '';
    if (file) await attempt(call('models.load', { trait, file }), 'It is now the current model.');
  }
</script>

<form class="row" onsubmit={train}>
  <label class="field">
    System
    <select bind:value={() => info.name, (name) => (chosen.system = name)}>
      {#each union(MAIN_SYSTEMS, [info]) as { name } (name)}<option>{name}</option>{/each}
    </select>
  </label>
  <DataFields
    bind:arm={() => arm, (value) => (chosen.arm = value)}
    bind:perSet={() => perSet, (value) => (chosen.perSet = value)}
  />
  <button class="primary" disabled={!!problem || isBusy}>{current ? 'Retrain' : 'Train'}</button>
  <span class="row push">
    {#if current}
      <button
        type="button"
        title="It holds no student’s text."
        onclick={() => attempt(call('models.save', { trait }).then(saveFile))}
      >
        Save to a file
      </button>
    {/if}
    <button type="button" onclick={() => picker.click()}>Use a saved model…</button>
    <input bind:this={picker} type="file" hidden onchange={load} />
  </span>
</form>
<p class="soft small">{info.summary}</p>
{#if problem}<Callout>{problem}</Callout>{/if}

<style>
  form {
    align-items: flex-end;
  }
</style>
