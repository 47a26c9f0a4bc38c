<script lang="ts">
  import type { ModelsOverview } from '#shared/api/models';
  import { DEFAULT_SYSTEM, MAIN_SYSTEMS, shortfall, systemNamed } from '#shared/learning/catalogue';
  import { union } from 'es-toolkit';
  import { ARMS, type Arm } from '#shared/learning/evaluation/dataset';
  import { isRunning } from '../../client/project';
  import { call } from '../../client/session.svelte';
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
  const isBusy = $derived(isRunning('train'));

  function train(event: SubmitEvent) {
    event.preventDefault();
    void attempt(
      call('models.train', { trait, system: info.name, arm, perSet }),
      `${info.name} is trained.`,
    );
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
</form>
<p class="soft small">{info.summary}</p>
{#if problem}<Callout>{problem}</Callout>{/if}
